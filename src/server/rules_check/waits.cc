#include "server/rules_check/waits.h"

#include <algorithm>

namespace muster::server::rules_check {

CommandLine CommandFor(const std::string& player, const std::string& verb) {
  CommandLine command{.player = player};
  command.order.set_verb(verb);
  return command;
}

CommandLine AnswerTo(const v1::Waiting& waiting, const std::string& verb,
                     const TrialCampaign& campaign) {
  CommandLine command = CommandFor(waiting.seat(), verb);
  *command.order.mutable_arguments() = waiting.order().arguments();
  const absl::StatusOr<v1::Form> form = campaign.FormOf(command);
  if (form.ok() && form->unavailable().reason() == "REFEREE_ONLY")
    command.order.set_seat(std::exchange(command.player, ""));
  return command;
}

std::vector<v1::Waiting> WaitsFor(const CommandLine& command, const v1::View& view) {
  const std::string& seat = command.player.empty() ? command.order.seat() : command.player;
  std::vector<v1::Waiting> waits;
  for (const v1::Waiting& waiting : view.waiting()) {
    if (waiting.seat() == seat && std::ranges::count(waiting.verbs(), command.order.verb()) > 0)
      waits.push_back(waiting);
  }
  return waits;
}

std::string WaitKey(const v1::Waiting& waiting) {
  return absl::StrCat(waiting.seat(), "/", waiting.what(), "/",
                      waiting.order().SerializeAsString());
}

}  // namespace muster::server::rules_check

// A referee's change from now on: to a total, to the game or to the settings.
#include <algorithm>

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/settings_file.h"
#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/core.h"
#include "ledger/write/builtin_commands.h"
#include "ledger/write/submit.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/encoding.h"
#include "text/english.h"

namespace muster {
namespace ledger {
namespace {

// A file says nothing of who may type dice or see secrets unless it names them.
absl::StatusOr<v1::Settings> ReplacementFrom(const std::string& toml, const v1::Settings& present,
                                             const Rulebook& rulebook) {
  ASSIGN_OR_RETURN(v1::Settings read, ReadSettings(toml, rulebook.presets()));
  const std::vector<int> lines = LinesSetting({"physical_dice", "referee", "modules"}, toml);
  if (lines[0] == 0) read.set_physical_dice(present.physical_dice());
  if (lines[1] == 0) read.set_referee(present.referee());
  const auto& modules = present.modules();
  if (lines[2] == 0 || std::ranges::is_permutation(read.modules(), modules))
    *read.mutable_modules() = modules;

  for (const v1::Seat& seat : read.seats()) {
    if (std::ranges::count(present.seats(), seat.id(), &v1::Seat::id) > 0) continue;
    return Refuse("FIXED_SETTING", "the campaign keeps its own seats, and has no ",
                  Quoted(seat.id()))
        .Field("seats")
        .Try("taking that seat out of the file");
  }
  read.clear_seats();

  const auto& optional =
      std::ranges::find(rulebook.presets(), read.system(), &Preset::system)->modules;
  const auto is_off = [&](const google::protobuf::Any& section) {
    const std::string name = SectionName(section);
    return std::ranges::count(optional, name) > 0 && std::ranges::count(read.modules(), name) == 0;
  };
  auto& sections = *read.mutable_sections();
  sections.erase(std::remove_if(sections.begin(), sections.end(), is_off), sections.end());
  return read;
}

// `toml` is the text of the request's file.
absl::StatusOr<SubmitResult> PlanAdjustment(const v1::AdjustRequest& request,
                                            const std::string& toml, const Rulebook& rulebook,
                                            Transaction& transaction) {
  ASSIGN_OR_RETURN(v1::Entry entry,
                   transaction.NewEntryWithReason(request.reason(), request.files()));
  DiceSource dice_source(transaction, DiceSource::Use::kCorrection);
  if (request.has_override()) {
    return SubmitCommand(request.override(), EntryPoint::kOverride, std::move(entry), dice_source,
                         transaction);
  }

  v1::Command command;
  if (request.has_posting()) {
    *command.mutable_adjust() = request.posting();
  } else if (request.has_settings()) {
    *command.mutable_change_settings()->mutable_changes() = request.settings().changes();
  } else if (request.has_settings_file()) {
    ASSIGN_OR_RETURN(*command.mutable_change_settings()->mutable_replacement(),
                     ReplacementFrom(toml, transaction.position().settings(), rulebook));
  } else {
    return Invalid("NO_CHANGE", "an adjustment needs something to change")
        .TryTyping("muster adjust, muster override or muster set");
  }
  const Position& position = transaction.position();
  const Context context =
      position.ContextFor(transaction.now(), entry.actor(), transaction.caller().viewer);
  RETURN_IF_ERROR(ParseBuiltin(position.game(), context, command));
  entry.mutable_play()->mutable_command()->PackFrom(command);
  *entry.mutable_play()->mutable_command_audience() = Everyone();
  const bool names_differed = CheckSeatNamesDiffer(position.settings()).ok();
  absl::StatusOr<SubmitResult> submitted =
      SubmitParsedCommand(std::move(entry), dice_source, transaction);
  if (submitted.ok() && names_differed)
    RETURN_IF_ERROR(CheckSeatNamesDiffer(transaction.position().settings()));
  if (submitted.ok() || !request.has_settings_file()) return submitted;
  return PointIntoFile(submitted.status(), toml);
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::AdjustResponse> Session::Adjust(const v1::AdjustRequest& request) const {
  const v1::File& file = request.settings_file();
  if (file.content().size() > limits::kSettingsBytes)
    return Invalid("TOO_LONG", "a settings file is at most ", Grouped(limits::kSettingsBytes),
                   " bytes");
  ASSIGN_OR_RETURN(const std::string toml, DecodeText(file.content(), file.encoding()));
  ledger::SubmitResult submitted;
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(submitted,
                     ledger::PlanAdjustment(request, toml, core_->rulebook(), transaction));
    return absl::OkStatus();
  };
  const auto write_options = ledger::WriteOptionsOf(request, {.referee_to = "adjust"});
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  v1::AdjustResponse response;
  *response.mutable_entries() = result.Shown();
  *response.mutable_change() = result.Change();
  response.set_head(result.head);
  response.set_stopped(submitted.stopped);
  return response;
}

}  // namespace muster

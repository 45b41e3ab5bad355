#include "server/rules_check/shrinking.h"

#include <algorithm>

#include "muster/refusal.h"
#include "server/rules_check/script_errors.h"
#include "server/rules_check/waits.h"

namespace muster::server::rules_check {
namespace {

// In commands given. Making a campaign costs about as much as ten.
constexpr int64_t kShrinkingBudget = 6'000;
constexpr int64_t kCostOfCampaign = 10;

// Those of `commands` that are accepted in a new campaign, and then the probe's. Empty if the
// problem is gone, or another script fails first.
std::vector<CommandLine> Replayed(const RulesFile& file, std::vector<CommandLine> commands,
                                  const ProblemProbe& probe) {
  const auto campaign = TrialCampaign::Create(file);
  if (!campaign.ok()) return {};
  std::vector<CommandLine> accepted;
  for (CommandLine& command : commands) {
    if (file.should_stop()) return {};
    const absl::StatusOr<ShownEntries> entries = GiveAdapted(command, **campaign);
    if (!entries.ok()) continue;
    if (!ScriptErrorsIn(*entries).empty()) return {};
    accepted.push_back(std::move(command));
  }
  std::optional<CommandLine> last = probe(**campaign);
  if (!last.has_value() || file.should_stop()) return {};
  accepted.push_back(*std::move(last));
  return accepted;
}

}  // namespace

std::vector<CommandLine> Shrink(const RulesFile& file, const std::vector<CommandLine>& commands,
                                const ProblemProbe& probe) {
  std::vector<CommandLine> best = Replayed(file, commands, probe);
  int64_t budget = kShrinkingBudget;
  for (int64_t run = std::ssize(best) - 1; run > 0;) {
    bool shrank = false;
    // From the end, since a command seldom depends on a later one.
    for (int64_t end = std::ssize(best) - 1; end > 0;) {
      if (budget <= 0 || file.should_stop()) return best;
      const int64_t begin = std::max<int64_t>(0, end - run);
      std::vector<CommandLine> rest(best.begin(), best.end() - 1);
      rest.erase(rest.begin() + begin, rest.begin() + end);
      budget -= kCostOfCampaign + std::ssize(rest);
      if (std::vector<CommandLine> shorter = Replayed(file, rest, probe); !shorter.empty()) {
        best = std::move(shorter);
        shrank = true;
      }
      end = std::min(begin, std::ssize(best) - 1);
    }
    if (run > 1 || !shrank) run = std::min(run / 2, std::ssize(best) - 1);
  }
  return best;
}

absl::StatusOr<ShownEntries> GiveAdapted(CommandLine& command, TrialCampaign& campaign) {
  absl::StatusOr<ShownEntries> entries = campaign.Give(command);
  if (entries.ok() || command.order.arguments().empty() ||
      !ScriptErrorsIn(DetailOf(entries.status())).empty()) {
    return entries;
  }
  const std::vector<v1::Waiting> waits = WaitsFor(command, campaign.View().value_or(v1::View()));
  if (waits.empty()) return entries;
  for (v1::Argument& argument : *command.order.mutable_arguments()) {
    const Arguments& given = waits.front().order().arguments();
    const auto same = std::ranges::find(given, argument.key(), &v1::Argument::key);
    if (same != given.end()) argument = *same;
  }
  return campaign.Give(command);
}

}  // namespace muster::server::rules_check

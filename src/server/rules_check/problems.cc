#include "server/rules_check/problems.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/strip.h"
#include "base/settings_file.h"
#include "formats/tables/lists.h"
#include "server/rules_check/shrinking.h"
#include "server/rules_check/waits.h"
#include "text/english.h"

namespace muster::server::rules_check {
namespace {

// The line that declares `verb`, or 0 if it is built in.
int LineOfVerb(const RulesFile& file, const std::string& verb) {
  const UnpackedSettings settings(file.settings);
  for (const RowList& list : settings.lists()) {
    for (int row = 0; list.role() == v1::SETTING_ROLE_RULES && row < list.size(); ++row) {
      if (FieldText(list[row], "id") != verb) continue;
      return LinesSetting({absl::StrCat(list.path(), ".", row, ".id")}, file.text).front();
    }
  }
  return 0;
}

std::string CauseOf(const v1::Refusal& refusal) {
  return std::string(absl::StripSuffix(refusal.sentence(), "."));
}

// With the commands as they were played, if there is no time to shrink them.
void SetCommands(const RulesFile& file, const Sighting& sighting, const ProblemProbe& probe,
                 v1::RulesProblem& problem) {
  if (!sighting.command.has_value()) return;
  std::vector<CommandLine> commands = Shrink(file, sighting.before, probe);
  if (commands.empty()) {
    commands = sighting.before;
    commands.push_back(*sighting.command);
  }
  for (const CommandLine& command : commands) problem.add_commands(LineText(command));
}

// The same every time, so that shrinking compares like with like.
FilledForm FillThoroughly(const CommandLine& start, const TrialCampaign& campaign) {
  Random random(0);
  FilledForm filled = FillForm(start, kThoroughTries, campaign, random);
  filled.command = Completed(filled.command, campaign);
  return filled;
}

v1::RulesProblem ScriptProblem(const RulesFile& file, const ScriptErrorSighting& seen) {
  v1::RulesProblem problem;
  problem.set_kind(v1::RULES_PROBLEM_KIND_SCRIPT);
  problem.set_line(seen.error.line);
  problem.set_sentence(seen.error.cause);
  const auto probe = [&](TrialCampaign& campaign) -> std::optional<CommandLine> {
    CommandLine command = *seen.command;
    const absl::StatusOr<ShownEntries> outcome = GiveAdapted(command, campaign);
    for (const ScriptError& error : ScriptErrorsAfter(command, outcome, campaign)) {
      if (error.key() != seen.error.key()) continue;
      problem.set_sentence(error.cause);
      return command;
    }
    return std::nullopt;
  };
  SetCommands(file, seen, probe, problem);
  return problem;
}

v1::RulesProblem DeadEndProblem(const RulesFile& file, const DeadEndSighting& seen) {
  v1::RulesProblem problem;
  problem.set_kind(v1::RULES_PROBLEM_KIND_DEAD_END);
  problem.set_line(LineOfVerb(file, seen.command->order.verb()));
  const auto describe = [&](const v1::Waiting& waiting, const v1::Refusal& refusal) {
    problem.set_sentence(absl::StrCat(
        waiting.seat().empty() ? "the referee" : waiting.seat(), " is awaited to ",
        absl::StripSuffix(waiting.what(), "."), ", but cannot give ",
        Listed({waiting.verbs().begin(), waiting.verbs().end()}, "or"), ": ", CauseOf(refusal)));
  };
  describe(seen.waiting, seen.refusal);
  const auto probe = [&](TrialCampaign& campaign) -> std::optional<CommandLine> {
    for (const v1::Waiting& wait : WaitsFor(*seen.command, campaign.View().value_or(v1::View()))) {
      const auto fill = [&](const std::string& verb) {
        return FillThoroughly(AnswerTo(wait, verb, campaign), campaign);
      };
      const FilledForm filled = fill(seen.command->order.verb());
      if (!filled.refusal.has_value() || filled.refusal->reason() != seen.refusal.reason() ||
          std::ranges::any_of(wait.verbs(),
                              [&](const auto& verb) { return !fill(verb).refusal; })) {
        continue;
      }
      describe(wait, *filled.refusal);
      return filled.command;
    }
    return std::nullopt;
  };
  SetCommands(file, seen, probe, problem);
  return problem;
}

// That it is the wrong phase or someone else's go is the commonest reason, and says least.
const RefusalSighting& CommonestRefusal(const ActionRecord& action) {
  return std::ranges::max_element(action.refusals, {},
                                  [](const auto& cause) {
                                    const std::string& reason = cause.second.refusal.reason();
                                    return std::tuple(reason != "WRONG_PHASE",
                                                      reason != "NOT_YOUR_GO", cause.second.times);
                                  })
      ->second;
}

v1::RulesProblem NeverPossibleProblem(const RulesFile& file, const RefusalSighting& seen) {
  const std::string& verb = seen.command->order.verb();
  v1::RulesProblem problem;
  problem.set_kind(v1::RULES_PROBLEM_KIND_NEVER_POSSIBLE);
  problem.set_line(LineOfVerb(file, verb));
  const auto describe = [&](const v1::Refusal& refusal) {
    problem.set_sentence(absl::StrCat("nobody could ever give ", verb,
                                      ". The commonest reason: ", CauseOf(refusal)));
  };
  describe(seen.refusal);
  const auto probe = [&](TrialCampaign& campaign) -> std::optional<CommandLine> {
    const FilledForm filled = FillThoroughly(*seen.command, campaign);
    if (!filled.refusal || CauseKey(*filled.refusal) != CauseKey(seen.refusal)) return std::nullopt;
    describe(*filled.refusal);
    return filled.command;
  };
  SetCommands(file, seen, probe, problem);
  return problem;
}

}  // namespace

void ReportSightings(const RulesFile& file, const Sightings& sightings,
                     v1::CheckRulesResponse& response) {
  for (const auto& [key, seen] : sightings.script_errors)
    *response.add_problems() = ScriptProblem(file, seen);
  for (const auto& [verb, seen] : sightings.dead_ends)
    *response.add_problems() = DeadEndProblem(file, seen);
  for (const auto& [verb, action] : sightings.actions) {
    if (action.refusals.empty()) continue;
    const RefusalSighting& commonest = CommonestRefusal(action);
    if (commonest.refusal.reason() != kScriptErrorReason)
      *response.add_problems() = NeverPossibleProblem(file, commonest);
  }
  if (sightings.seasons_cut_short > 0) {
    response.mutable_findings()->add_notes(absl::StrCat(
        Count(sightings.seasons_cut_short, "season"),
        " could not go on, so there may be more to find, and an action may have had no chance"));
  }
  if (sightings.actions.empty() || sightings.by_hand.empty()) return;
  response.mutable_findings()->add_notes(
      absl::StrCat("Players can still change their currencies or things by hand, with ",
                   Listed({sightings.by_hand.begin(), sightings.by_hand.end()}),
                   ". If only the actions should do that, list these verbs in referee_only"));
}

}  // namespace muster::server::rules_check

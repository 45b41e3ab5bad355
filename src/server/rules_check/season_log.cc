#include "server/rules_check/season_log.h"

#include "muster/refusal.h"

namespace muster::server::rules_check {

SeasonLog::SeasonLog(TrialCampaign& campaign, Random& random, Sightings& sightings)
    : campaign_(campaign), random_(random), sightings_(sightings) {
  LookAtView();
}

FilledForm SeasonLog::Try(const CommandLine& start, int tries) {
  FilledForm filled = FillForm(start, tries, campaign_, random_);
  for (const auto& [error, command] : filled.script_errors) {
    if (!sightings_.script_errors.contains(error.key()))
      NoteError(error, Completed(command, campaign_));
  }
  if (!campaign_.should_stop()) NoteAction(start, filled);
  if (!filled.refusal.has_value()) filled.refusal = Give(filled.command);
  return filled;
}

std::optional<v1::Refusal> SeasonLog::Give(CommandLine command) {
  command.any_dice = true;
  const absl::StatusOr<ShownEntries> entries = campaign_.Give(command);
  command.any_dice = false;
  if (!entries.ok()) {
    v1::Refusal refusal = DetailOf(entries.status());
    for (const ScriptError& error : ScriptErrorsIn(refusal)) NoteError(error, command);
    return refusal;
  }
  for (const v1::ShownEntry& entry : *entries) {
    for (const v1::Roll& roll : entry.rolls())
      command.dice.insert(command.dice.end(), roll.faces().begin(), roll.faces().end());
  }
  commands_.push_back(std::move(command));
  for (const ScriptError& error : ScriptErrorsIn(*entries)) {
    NoteErrorOfLastCommand(error);
    spoilt_ = true;
  }
  LookAtView();
  return std::nullopt;
}

void SeasonLog::LookAtView() {
  view_ = campaign_.View().value_or(v1::View());
  for (const ScriptError& error : ScriptErrorsIn(view_)) NoteErrorOfLastCommand(error);
}

void SeasonLog::NoteError(const ScriptError& error, std::optional<CommandLine> command) {
  if (sightings_.script_errors.contains(error.key())) return;
  sightings_.script_errors[error.key()] = {{commands_, std::move(command)}, error};
}

void SeasonLog::NoteErrorOfLastCommand(const ScriptError& error) {
  if (commands_.empty()) return NoteError(error, std::nullopt);
  if (sightings_.script_errors.contains(error.key())) return;
  sightings_.script_errors[error.key()] = {
      {{commands_.begin(), commands_.end() - 1}, commands_.back()}, error};
}

void SeasonLog::NoteAction(const CommandLine& start, const FilledForm& filled) {
  constexpr size_t kMostCauses = 20;
  const auto found = sightings_.actions.find(start.order.verb());
  if (found == sightings_.actions.end() || found->second.possible) return;
  ActionRecord& action = found->second;
  if (!filled.refusal.has_value()) {
    action = {.possible = true};
    return;
  }
  const std::string cause = CauseKey(*filled.refusal);
  if (action.refusals.size() >= kMostCauses && !action.refusals.contains(cause)) return;
  RefusalSighting& seen = action.refusals[cause];
  if (seen.times++ > 0 && seen.before.size() <= commands_.size()) return;
  seen = {{commands_, start}, *filled.refusal, seen.times};
}

}  // namespace muster::server::rules_check

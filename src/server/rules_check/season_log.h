// Gives the commands of a random season, and notes in the sightings all that they show.
#pragma once

#include <string>
#include <vector>

#include "server/rules_check/sightings.h"

namespace muster::server::rules_check {

class SeasonLog {
 public:
  // All three must outlive it.
  SeasonLog(TrialCampaign& campaign, Random& random, Sightings& sightings);

  const v1::View& view() const { return view_; }
  const std::vector<CommandLine>& commands() const { return commands_; }
  // A script failed half way, so whatever goes wrong next may only follow from that.
  bool spoilt() const { return spoilt_; }

  // The server rolls for it. Gives its refusal, if any.
  std::optional<v1::Refusal> Give(CommandLine command);
  // Fills in the command and gives it. Its `refusal` is unset if it was accepted.
  FilledForm Try(const CommandLine& start, int tries);

 private:
  void LookAtView();
  void NoteError(const ScriptError& error, std::optional<CommandLine> command);
  void NoteErrorOfLastCommand(const ScriptError& error);
  void NoteAction(const CommandLine& start, const FilledForm& filled);

  TrialCampaign& campaign_;
  Random& random_;
  Sightings& sightings_;
  v1::View view_;
  std::vector<CommandLine> commands_;
  bool spoilt_ = false;
};

}  // namespace muster::server::rules_check

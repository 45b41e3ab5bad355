// The scripts that Muster runs by itself, and a club's conditions on games.
#pragma once

#include <string>
#include <vector>

#include "rules/club/rules.h"
#include "rules/kit/battles/battles.h"

namespace muster::rules::club {

// `hook` is a field of the settings. `occasion` must not come twice in ordinary play, since the
// labels of its dice go by it.
void RunHook(GameUpdate& update, const std::string& hook, const std::string& occasion,
             const std::string& why = "");
void RunPlayerHook(GameUpdate& update, const std::string& hook, const std::string& occasion,
                   const std::string& seat);
void RunGameHook(GameUpdate& update, const battles::PastBattle& result,
                 const pb::GameScored& scored);
void RunDeclineHook(GameUpdate& update, const Challenge& challenge);

// Each of these gives false if its question fails.
bool EndIfWonByTheRules(GameUpdate& update);
bool Holds(GameUpdate& update, const std::string& question);
// The standings take a computed value that fails for 0, which must not decide the campaign.
bool CanBeRanked(GameUpdate& update);
// Those that a question gives, but for any who have left. None if it fails.
std::vector<std::string> PlayersByTheRules(GameUpdate& update, const std::string& question);

// Gives any failure, after adding what it could.
absl::Status AwaitByTheRules(const GameView& game, v1::View& view);

// A refusal's field is `stake` if another might do.
absl::Status CheckChallengeRules(const GameView& game, const Challenge& challenge);
// For a game that the acting seat reports, and nobody arranged.
absl::Status CheckReportRules(const GameView& game, const battles::Battle& battle);

// Checks the actions, hooks and computed values of the settings.
absl::Status CheckRules(const Club& club);

}  // namespace muster::rules::club

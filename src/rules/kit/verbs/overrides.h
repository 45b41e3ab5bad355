// A referee's overrides, and the checks that every map's overrides make. An override sets one
// thing, and play goes on from there.
#pragma once

#include <string>

#include "rules/kit/turns/elimination.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules {

// A referee's correction of the game, which needs a reason.
template <typename Command>
Verb Override(
    absl::Status (*check)(const GameView&, const Command&),
    void (*perform)(GameUpdate&, const Command&),
    std::type_identity_t<void (*)(const GameView&, const Command&, FormBuilder&)> offer = nullptr) {
  return VerbOf<Command>{.giver = v1::GIVER_REFEREE,
                         .override = true,
                         .check = check,
                         .offer = offer,
                         .perform = perform};
}

// For an override that would set something to what it is.
Refusal NoChange();

// For `set-owner`. `owner` is empty for nobody.
absl::Status CheckNewOwner(const GameView& game, const std::string& place,
                           const std::string& owner);

// For `set-position`: `place` is not where the army is, and has no open battle.
absl::Status CheckNewPosition(const GameView& game, const std::string& army,
                              const std::string& place);

// A name for a new thing of `kind`, or a new name for the one whose id is `own`.
absl::Status CheckNameIsFree(const GameView& game, const std::string& kind, const std::string& name,
                             const std::string& own = "");

// For `add-army`: its side is in play, its name is free, and no enemy is where it is put.
absl::Status CheckAddedArmy(const GameView& game, const std::string& name, const std::string& seat,
                            const std::string& place, bool meets_enemy);

// Refuses while a result that has yet to take effect could change who leads.
absl::Status CheckStandingsSettled(const GameView& game);

// For `end-campaign`, which goes by the standings unless it names a winner.
template <typename Command>
absl::Status CheckWinner(const GameView& game, const Command& end) {
  return end.winner().empty() ? CheckStandingsSettled(game)
                              : CheckNotOut(game, end.winner(), "winner");
}

template <typename Command>
void OfferWinners(const GameView& game, const Command&, FormBuilder& form) {
  if (!CheckStandingsSettled(game).ok()) form.Require("winner");
  form.EveryChoice();
}

}  // namespace muster::rules

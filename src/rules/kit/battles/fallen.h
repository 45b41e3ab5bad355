// A side's private list of its fallen, and the public totals that follow from it. In a game with no
// CasualtyRules there are no lists, and these do nothing.
#pragma once

#include <map>
#include <string>

#include "rules/kit/battles/battles.h"
#include "rules/kit/hooks/casualty_rules.h"

namespace muster::rules::battles {

// Whether `side` may report or confirm a game at all.
absl::Status CheckFitToFight(const GameView& game, const Side& side);

// Whether `side` has losses in `result` for which it has yet to list its fallen. An army with
// no model to list loses its reported total instead.
bool OwesFallen(const GameView& game, const Side& side, const Result& result);

// What `rows` come to for each army of `side`, or why they cannot be listed.
absl::StatusOr<std::map<std::string, int64_t>> TotalsOf(const GameView& game, const Side& side,
                                                        const FallenRows& rows);

void OfferFallen(const GameView& game, const Side& side, const FallenRows& rows, bool owed,
                 FormBuilder& form);

// Lists `rows`, which TotalsOf has taken, for the reported game. If they change the side's totals,
// it restates them.
void ListFallen(GameUpdate& update, const Battle& battle, const Report& report, const Side& side,
                const FallenRows& rows);

// The refusal for a side that owes its fallen, and has listed none.
absl::Status NoFallenListed(const GameView& game, const Side& side, const Result& result);

}  // namespace muster::rules::battles

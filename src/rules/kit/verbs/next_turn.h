#pragma once

#include <optional>

#include "absl/strings/str_cat.h"
#include "rules/kit/core/context.h"

namespace muster::rules {

// What `begin-turn` answers. `kBetweenTurns` is the rule system's check that a turn can begin.
template <absl::Status (*kBetweenTurns)(const GameView&), typename Command>
std::optional<Question> NextTurn(const GameView& game, const Command&) {
  if (!kBetweenTurns(game).ok()) return std::nullopt;
  const int turn = game.turn() + 1;
  return Question{absl::StrCat(turn), absl::StrCat("the start of turn ", turn)};
}

}  // namespace muster::rules

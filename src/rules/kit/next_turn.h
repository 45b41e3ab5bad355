#pragma once

#include <optional>

#include "absl/strings/str_cat.h"
#include "rules/kit/scene.h"

namespace muster::rules {

// What `begin-turn` answers. `kBetweenTurns` is the rule system's check that a turn can begin.
template <absl::Status (*kBetweenTurns)(const Scene&), typename Command>
std::optional<Question> NextTurn(const Scene& scene, const Command&) {
  if (!kBetweenTurns(scene).ok()) return std::nullopt;
  const int turn = scene.turn() + 1;
  return Question{absl::StrCat(turn), absl::StrCat("the start of turn ", turn)};
}

}  // namespace muster::rules

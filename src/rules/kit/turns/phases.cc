#include "rules/kit/turns/phases.h"

#include <algorithm>

namespace muster::rules {

void TurnSequence::Run(GameUpdate& update) const {
  const auto between_turns = phases.end() - 1;
  // A phase that is not listed counts as the time between turns.
  const auto find = [&](int phase) {
    return std::ranges::find(phases.begin(), between_turns, phase, &PhaseRule::phase);
  };
  while (prepare(update)) {
    const auto now = find(current(update));
    if (now == between_turns) return;
    const Progress progress = now->step == nullptr ? Progress::kDone : now->step(update);
    if (progress == Progress::kWaiting) return;
    if (progress == Progress::kMoreToDo) continue;
    const auto next = now->next == nullptr ? now + 1 : find(now->next(update));
    next->enter(update);
    if (next == between_turns) return;
  }
}

absl::Status TurnSequence::CheckBetweenTurns(const GameView& game) const {
  if (current(game) == phases.back().phase) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "turn ", game.turn(), " is not over")
      .Rule(rule)
      .TryTyping("muster status");
}

}  // namespace muster::rules

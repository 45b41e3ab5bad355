// A turn as a list of phases.
#pragma once

#include <optional>
#include <span>

#include "absl/strings/str_cat.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules {

// What came of one step of a phase.
enum class Progress {
  kWaiting,  // Somebody must act first.
  kMoreToDo,
  kDone,
};

struct PhaseRule {
  int phase = 0;  // A value of the rule system's own enum.
  // Emits the event that begins the phase, and asks for whatever choices it needs.
  void (*enter)(GameUpdate&) = nullptr;
  // Does what it can of the phase. Without one, the phase is done as soon as nobody is awaited.
  Progress (*step)(GameUpdate&) = nullptr;
  // The phase that follows it, if that is not always the next in the list.
  int (*next)(const GameView&) = nullptr;
};

struct TurnSequence {
  // In order. The last is the time between turns, so to enter it is to end the turn.
  std::span<const PhaseRule> phases;
  // The phase that the game is in.
  int (*current)(const GameView&) = nullptr;
  // Is called before every step, and between turns. Returns false if somebody must act first.
  bool (*prepare)(GameUpdate&) = nullptr;
  // The heading of the rules that refusals cite.
  const char* rule = "";

  // Goes through the phases until somebody is awaited or the turn ends.
  void Run(GameUpdate& update) const;
  absl::Status CheckBetweenTurns(const GameView& game) const;
};

// For TurnSequence::current, where the state of `System` has a `phase`.
template <typename System>
int CurrentPhase(const GameView& game) {
  return game.parts().Find<System>()->state().phase;
}

// The verb `begin-turn`. `kAvailable` is the rule system's check that a turn can begin.
template <typename Command, const TurnSequence& kTurn, absl::Status (*kAvailable)(const GameView&)>
Verb BeginTurnVerb() {
  return VerbOf<Command>{
      .giver = v1::GIVER_SEAT_OR_REFEREE,
      .available = kAvailable,
      .answers = [](const GameView& game, const Command&) -> std::optional<Question> {
        if (!kAvailable(game).ok()) return std::nullopt;
        const int turn = game.turn() + 1;
        return Question{absl::StrCat(turn), absl::StrCat("the start of turn ", turn)};
      },
      .perform =
          [](GameUpdate& update, const Command&) {
            update.BeginTurn();
            kTurn.phases.front().enter(update);
          },
  };
}

}  // namespace muster::rules

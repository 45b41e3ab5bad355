// How a rule system moves play on, and ends it.
#pragma once

#include <string>

#include "muster/limits.h"
#include "rules/kit/core/part.h"

namespace muster::rules {

// What a rule system's seats are like.
struct Seating {
  int least = 2;
  int most = limits::kSeatsWithArmies;
  bool teams = false;  // A seat's row of the settings may name its team.
  // Any of them may act at any time, and leave out a field that has only one possible value.
  bool open_play = false;
  const char* verb = nullptr;  // The referee's verb that adds one, if it needs only a `name`.
};

class TurnRules {
 public:
  virtual ~TurnRules() = default;

  // Does all that needs no one's choice, until somebody is awaited. It runs after every command
  // but a sealed order.
  virtual void RunAutomaticSteps(GameUpdate& update) const = 0;

  // Whether some seat owes a choice that a referee may close the phase on, and what is then chosen.
  virtual bool AwaitsChoice() const { return false; }
  virtual void ApplyDefaultChoices(GameUpdate& /*update*/) const {}
  // Moves the deadline of that choice.
  virtual void MoveDeadline(GameUpdate& /*update*/, absl::Time /*due*/) const {}

  // What the acting seat would lose for good if nothing more were ordered, beyond what its sealed
  // orders themselves lose. They have been carried out in `game`.
  virtual Sentences LossesAhead(const GameView& /*game*/) const { return {}; }

  virtual bool IsBetweenTurns() const { return false; }

  virtual Seating seating() const { return {}; }

  // That the present turn has begun, if the ledger's own sentence will not do.
  virtual std::string Beginning(const GameView& /*game*/) const { return ""; }

  // How the campaign was won or drawn, in a sentence.
  virtual std::string Ending(const GameView& game, const v1::Ended& ended) const = 0;
};

}  // namespace muster::rules

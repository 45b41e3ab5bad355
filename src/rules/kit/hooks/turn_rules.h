// How a rule system moves play on, and ends it.
#pragma once

#include <string>

#include "rules/kit/core/part.h"

namespace muster::rules {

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

  virtual bool IsBetweenTurns() const { return false; }

  // How the campaign was won or drawn, in a sentence.
  virtual std::string Ending(const GameView& game, const v1::Ended& ended) const = 0;
};

}  // namespace muster::rules

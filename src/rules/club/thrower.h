// The dice of one command or script, and the tables and decks that they are rolled for.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rules/club/rules.h"
#include "rules/kit/dice/formula.h"

namespace muster::rules::club {

// A label says only what the dice belong to and which die it is, so that after a rewind no other
// formula or table gets other faces.
class Thrower {
 public:
  struct Options {
    std::string label;    // How the labels begin.
    std::string subject;  // The same without what an amendment may change. See Purpose.
    std::string seat;
    int number = 0;  // For the `Rolled` events.
    v1::Audience audience = Everyone();
  };

  Thrower(GameUpdate& update, Options options) : update_(update), options_(std::move(options)) {}

  // Both emit what they give.
  pb::Rolled Roll(const DiceFormula& dice, const std::string& why);
  std::vector<pb::Rolled> RollOn(const pb::Table& first, int modifier, const std::string& why);

 private:
  pb::Rolled Throw(const DiceFormula& dice, int modifier);
  void Emit(const pb::Rolled& rolled);

  GameUpdate& update_;
  const Options options_;
  std::map<int, int> thrown_;  // By sides.
};

// Draws from a deck that has a card left. Gives the card's name, and the id of any thing that it
// makes. `number` is 0 for a script's draw.
std::pair<std::string, std::string> DrawCard(GameUpdate& update, const pb::Deck& deck,
                                             const std::string& seat, const std::string& label,
                                             int number);

}  // namespace muster::rules::club

// What a rule system adds to the reporting of battles.
#pragma once

#include <string>

#include "rules/kit/battles/battle.h"
#include "rules/kit/battles/sheet.h"
#include "rules/kit/core/part.h"

namespace muster::rules {

struct BattleOptions {
  bool graded = false;  // A loss is marginal or major.
  // Its battles are games between seats, with no armies. Their place, if any, is what is at stake.
  bool games = false;
};

class BattleRules {
 public:
  virtual ~BattleRules() = default;

  virtual BattleOptions battle_options() const { return {}; }

  virtual void AddToBattleSheet(const GameView& game, const battles::Battle& battle,
                                BattleSheet& sheet) const = 0;

  // Whether players may now report, and so are awaited for the battles that are open.
  virtual bool TakesReports() const { return true; }
  // The name of one of its own grades of win: "crushing".
  virtual std::string GradeName(const std::string& grade) const { return grade; }

  // A seat of the side that attacked, for a scenario that treats its two sides differently.
  virtual std::string AttackerIn(const GameView& /*game*/, const battles::Battle& battle) const {
    return battle.sides.front().seat;
  }

  // What points lost on the table come to in the books, where the army did not fight at its worth.
  virtual int64_t BookValue(const GameView& /*game*/, const std::string& /*army*/,
                            int64_t points) const {
    return points;
  }

  // Whether `seat` means to leave the table, so that to have no troops on it is no defeat.
  virtual bool IsBreakingThrough(const battles::Battle& /*battle*/,
                                 const std::string& /*seat*/) const {
    return false;
  }
};

}  // namespace muster::rules

// What a module that keeps rosters offers to a rule system whose armies have leaders, regroup and
// eat their own. All that it tells of a roster is that seat's secret.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/kit/battles/battle.h"
#include "rules/kit/core/rule_system.h"

namespace muster::rules {

// What a character may lead. A level 2 wizard ranks as a champion, and a level 3 wizard as a hero.
enum class Rank { kNone, kChampion, kHero, kGeneral };

// One unit of a roster, without its unavailable models.
struct Troops {
  std::string id;
  std::string name;
  int models = 0;
  int64_t points = 0;
  Rank rank = Rank::kNone;  // Its own, or its champion's.
  int leadership = 0;       // 0 if the roster does not say.
  bool light_cavalry = false;
};

class Quartermaster {
 public:
  virtual ~Quartermaster() = default;

  // Nothing if the army has never had a roster.
  virtual std::optional<std::vector<Troops>> TroopsOf(const std::string& army) const = 0;

  // The rest take models as Infirmary::Identify gives them, all of one army. None of them posts
  // points or makes a public event: the rule system does, with the sum that they return.

  // What `models` cost, with the remainder of any unit that goes whole.
  virtual int64_t CostOf(const std::vector<battles::Fallen>& models) const = 0;
  // Moves them from their roster to that of `to`, which gets one if it has none. It rolls nothing.
  virtual int64_t Reassign(GameUpdate& update, const std::vector<battles::Fallen>& models,
                           const ArmyInfo& to) const = 0;

  // The part of their cost that is food: not war machines, items or standards.
  virtual int64_t FoodIn(const std::vector<battles::Fallen>& models) const = 0;
  // Eliminates them with no casualty roll, and starts their longer timers. `occasion` is an id that
  // is used once, as a battle's is.
  virtual int64_t Eat(GameUpdate& update, const std::string& occasion, const ArmyInfo& army,
                      const std::vector<battles::Fallen>& models) const = 0;
};

}  // namespace muster::rules

// For a module that keeps rosters. All that it tells of a roster is that seat's secret.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/kit/battles/battle.h"
#include "rules/kit/hooks/campaign_map.h"

namespace muster::rules {

// What a character may lead. A level 2 wizard ranks as a champion, and a level 3 wizard as a hero.
enum class Rank { kNone, kChampion, kHero, kGeneral };

// One unit of a roster. Its models and points leave out the models that are unavailable.
struct RosterUnit {
  std::string id;  // In its army's roster.
  std::string name;
  int models = 0;
  int64_t points = 0;
  Rank rank = Rank::kNone;  // Its own, or its champion's.
  int leadership = 0;       // 0 if the roster does not say.
  bool light_cavalry = false;
  bool character = false;

  // These last as long as the unit lives, whatever army it is in, and are never given to another.
  std::string identity;
  std::string leader;  // The identity of the character, or of a regiment's champion if it has one.
};

class Rosters {
 public:
  virtual ~Rosters() = default;

  // Nothing if the army has never had a roster.
  virtual std::optional<std::vector<RosterUnit>> UnitsIn(const std::string& army) const = 0;
  // Nothing if the army has no roster now.
  virtual std::optional<bool> HasCavalry(const std::string& army) const = 0;

  // The rest take models as CasualtyRules::Identify gives them, all of one army. None of them posts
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

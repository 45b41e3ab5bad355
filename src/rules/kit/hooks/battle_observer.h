// Where a module that keeps rosters meets one that honours their units. Neither knows the other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/kit/battles/battle.h"
#include "rules/kit/core/rule_system.h"

namespace muster::rules::battles {

// A unit on a roster. Its two identities last as long as it lives, whatever army it is in, and are
// never given to another.
struct Enlisted {
  std::string id;  // In its army's roster.
  std::string name;
  int models = 0;  // Without those that are unavailable.
  bool character = false;
  std::string identity;
  std::string leader;  // The identity of the character, or of a regiment's champion if it has one.
};

class Registrar {
 public:
  virtual ~Registrar() = default;

  // Nothing if the army has no roster. It is its seat's secret.
  virtual std::optional<std::vector<Enlisted>> UnitsIn(const std::string& army) const = 0;
};

class BattleObserver {
 public:
  virtual ~BattleObserver() = default;

  // What is held under one of a unit's identities: "2 elite re-rolls". It is its seat's secret.
  virtual std::vector<std::string> HonoursInWords(const std::string& identity) const = 0;

  // Both of these come before the rolls, while the fallen are still on their rosters.
  virtual void BattleFought(GameUpdate& update, const Battle& battle) const = 0;
  // In a battle or out of one.
  virtual void UnitSuffered(GameUpdate& update, const ArmyInfo& army,
                            const Fallen& fallen) const = 0;
};

}  // namespace muster::rules::battles

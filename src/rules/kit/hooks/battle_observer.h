// For a module that gives honours to units, and so follows what happens to them in battle.
#pragma once

#include <string>
#include <vector>

#include "rules/kit/battles/battle.h"
#include "rules/kit/hooks/campaign_map.h"

namespace muster::rules::battles {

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

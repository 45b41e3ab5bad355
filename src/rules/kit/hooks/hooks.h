// Where the parts of a game meet. A part answers a hook by deriving from it, and another part calls
// the hook without knowing who answers. Each hook has a header in this folder.
#pragma once

#include <type_traits>
#include <vector>

namespace muster::rules {

class ArmyCreation;
class ArmyLimits;
class BattleRules;
class CampaignMap;
class Elimination;
class Module;
class Renaming;
class Rosters;
class Scenario;
class SpecialCharacters;
class TurnRules;
namespace battles {
class BattleObserver;
class CasualtyRules;
}  // namespace battles

// The hooks of one game. Each is null unless a part answers it.
struct Hooks {
  // Every rule system answers this.
  const TurnRules* turn = nullptr;
  // A rule system that takes modules answers these four. For battles, the map and their rules do.
  const CampaignMap* map = nullptr;
  const ArmyLimits* army_limits = nullptr;
  const BattleRules* battle_rules = nullptr;
  const Renaming* renaming = nullptr;
  // A rule system may answer these.
  const ArmyCreation* army_creation = nullptr;
  const Elimination* elimination = nullptr;
  const Scenario* scenario = nullptr;
  const SpecialCharacters* special_characters = nullptr;

  // In the order that they act.
  std::vector<const Module*> modules;
  // One module may answer each of these.
  const battles::BattleObserver* battle_observer = nullptr;
  const battles::CasualtyRules* casualty_rules = nullptr;
  const Rosters* rosters = nullptr;

  // Points each hook that `part` derives from at it.
  template <typename PartType>
  void Add(const PartType& part) {
    const auto connect = [&]<typename Hook>(const Hook*& hook) {
      if constexpr (std::is_convertible_v<const PartType*, const Hook*>) hook = &part;
    };
    connect(turn);
    connect(map);
    connect(army_limits);
    connect(battle_rules);
    connect(renaming);
    connect(army_creation);
    connect(elimination);
    connect(scenario);
    connect(special_characters);
    connect(battle_observer);
    connect(casualty_rules);
    connect(rosters);
    if constexpr (std::is_convertible_v<const PartType*, const Module*>) modules.push_back(&part);
  }
};

}  // namespace muster::rules

// The few points at which a rule system and its modules meet. Neither knows the other's name.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "rules/kit/core/part.h"

namespace muster::rules {

namespace battles {
struct Battle;
}  // namespace battles

// An army on the map, as any module sees it.
struct ArmyInfo {
  std::string id;
  std::string seat;
  std::string at;
  std::string home;  // Where its replacements gather.
};

// A place that can be owned, as any module sees it.
struct PlaceInfo {
  std::string id;
  std::string kind;
  std::string owner;
  std::optional<int64_t> income;  // Where the rule system says, and its kind does not.
};

// One line of a battle sheet.
struct SheetLine {
  std::string seat;  // Empty if it concerns every side.
  std::string item;  // An army's id, or a word such as `weather`.
  std::string detail;
  std::optional<int64_t> points;
  v1::Audience audience = Everyone();
};
using BattleSheet = std::vector<SheetLine>;

// How hard it is to move this turn.
struct MovementModifiers {
  int harder_by = 0;                // Added to what a route roll must reach.
  int percent_lost = 0;             // Of an allowance of movement points.
  bool flooded = false;             // Streams count as rivers.
  bool frozen = false;              // Streams and rivers neither hinder movement nor carry supply.
  std::optional<int> supply_reach;  // In MP, where the weather shortens supply lines.

  // The loss rounds up, and leaves at least 1.
  int Allowance(int points) const {
    return std::max(1, points - (points * percent_lost + 99) / 100);
  }
};

// What a rule system adds to the reporting of battles.
struct BattleRules {
  bool graded = false;   // A loss is marginal or major.
  bool carried = false;  // A referee may carry a battle into the next turn.
};

// A rule system: the part that has the map and runs the turn.
class RuleSystem : public Part {
 public:
  // Does all that needs no one's choice, until somebody is awaited. It runs after every command
  // but a sealed order.
  virtual void RunAutomaticSteps(GameUpdate& update) const = 0;

  // Whether the game so far can go on under the settings of `changed`, a part of the same type.
  virtual absl::Status CheckChange(const RuleSystem& changed) const = 0;

  // How the campaign was won or drawn, in a sentence.
  virtual std::string Ending(const GameView& game, const v1::Ended& ended) const = 0;

  // Whether some seat owes a choice that a referee may close the phase on, and what is then chosen.
  virtual bool AwaitsChoice() const { return false; }
  virtual void ApplyDefaultChoices(GameUpdate& /*update*/) const {}

  // The rest are asked by battles and modules. A rule system with no map leaves them as they are.

  // The armies on the map, in a fixed order.
  virtual std::vector<ArmyInfo> Armies() const { return {}; }
  virtual std::vector<PlaceInfo> Places() const { return {}; }

  // These take the id of any army or place that there has ever been.
  virtual std::string ArmyName(const std::string& army) const { return army; }
  virtual std::string PlaceName(const std::string& place) const { return place; }
  virtual std::string OwnerOf(const std::string& /*place*/) const { return ""; }

  // Whether a battle is to be fought in `place`.
  virtual bool IsContested(const std::string& /*place*/) const { return false; }

  // Whether its armies have accounts even where no module needs them.
  virtual bool NeedsArmyAccounts() const { return false; }
  // The points above which no army may be made up, and those for one army where it stands.
  virtual int64_t ArmyLimit() const { return 0; }
  virtual int64_t LimitOf(const GameView& /*game*/, const std::string& /*army*/) const {
    return ArmyLimit();
  }

  // The rule system's own conditions on when an army may be resupplied.
  virtual absl::Status CheckResupply(const GameView& /*game*/, const ArmyInfo& /*army*/) const {
    return absl::OkStatus();
  }

  virtual BattleRules battle_rules() const { return {}; }
  // What points lost on the table come to in the books, where the army did not fight at its worth.
  virtual int64_t BookValue(const GameView& /*game*/, const std::string& /*army*/,
                            int64_t points) const {
    return points;
  }
  virtual void AddToBattleSheet(const GameView& /*game*/, const battles::Battle& /*battle*/,
                                BattleSheet& /*sheet*/) const {}
  // Whether `seat` means to leave the table, so that to have no troops on it is no defeat.
  virtual bool IsBreakingThrough(const battles::Battle& /*battle*/,
                                 const std::string& /*seat*/) const {
    return false;
  }

  // Nothing if the army is not on the map.
  virtual std::optional<ArmyInfo> FindArmy(const std::string& army) const {
    for (ArmyInfo& force : Armies()) {
      if (force.id == army) return std::move(force);
    }
    return std::nullopt;
  }
};

// A rule system in which ready replacements can found an army at home.
class ArmyCreation {
 public:
  virtual ~ArmyCreation() = default;

  // These are for the acting seat. `Found` makes an army of no points, and gives its id.
  virtual std::string Home(const GameView& game) const = 0;
  // The most points that it may have, if there is a limit.
  virtual std::optional<int64_t> RoomAtHome(const GameView& /*game*/) const { return std::nullopt; }
  virtual absl::Status CheckNewArmy(const GameView& game, const std::string& name,
                                    int64_t points) const = 0;
  virtual std::string CreateArmy(GameUpdate& update, const std::string& name) const = 0;
};

// A rule system with special characters, whose own roll stands in for the casualty roll.
class SpecialCharacters {
 public:
  virtual ~SpecialCharacters() = default;

  // If the fallen unit called `name` is one of them, makes that roll and returns true.
  virtual bool RollIfSpecial(GameUpdate& update, const std::string& army,
                             const std::string& name) const = 0;
};

// A part that can be switched on for any rule system.
class Module : public Part {
 public:
  // Whether each army must have an account, which losses come off.
  virtual bool NeedsArmyAccounts() const { return false; }

  virtual void StartTurn(GameUpdate& /*update*/) const {}
  virtual void ModifyMovement(MovementModifiers& /*movement*/) const {}
  virtual void AddToBattleSheet(const GameView& /*game*/, const battles::Battle& /*battle*/,
                                BattleSheet& /*sheet*/) const {}
  virtual void PlaceLost(GameUpdate& /*update*/, const std::string& /*seat*/,
                         const std::string& /*place*/) const {}
  virtual void ArmyLost(GameUpdate& /*update*/, const ArmyInfo& /*army*/) const {}
  virtual void ArmiesMerged(GameUpdate& /*update*/, const ArmyInfo& /*gone*/,
                            const std::string& /*into*/) const {}
  // `army` has won without a fight. `occasion` is an id, as a battle's is.
  virtual void Overran(GameUpdate& /*update*/, const ArmyInfo& /*army*/,
                       const std::string& /*occasion*/) const {}
  virtual void SeatJoined(GameUpdate& /*update*/, const std::string& /*seat*/) const {}
  virtual void SeatOut(GameUpdate& /*update*/, const std::string& /*seat*/) const {}
};

}  // namespace muster::rules

// The few points at which a rule system and its modules meet. Neither knows the other's name.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "rules/kit/part.h"

namespace muster::rules {

namespace battles {
struct Battle;
}  // namespace battles

// An army on the map, as any module sees it.
struct Force {
  std::string id;
  std::string seat;
  std::string at;
  std::string home;  // Where its replacements gather.
};

// A place that can be owned, as any module sees it.
struct Estate {
  std::string id;
  std::string kind;
  std::string owner;
};

// One line of a battle sheet.
struct SheetLine {
  std::string seat;  // Empty if it concerns every side.
  std::string item;  // An army's id, or a word such as `weather`.
  std::string detail;
  std::optional<int64_t> points;
  v1::Audience audience = Everyone();
};
using Sheet = std::vector<SheetLine>;

// How hard it is to move this turn.
struct Going {
  int harder_by = 0;     // Added to what a route roll must reach.
  int percent_lost = 0;  // Of an allowance of movement points.

  // The loss rounds up, and leaves at least 1.
  int Allowance(int points) const {
    return std::max(1, points - (points * percent_lost + 99) / 100);
  }
};

// A rule system: the part that has the map and runs the turn.
class Host : public Part {
 public:
  // Does all that needs no one's choice, until somebody is awaited. It runs after every command.
  virtual void CarryOn(Play& play) const = 0;

  // Whether the game so far can go on under the settings of `changed`, a part of the same type.
  virtual absl::Status CheckChange(const Host& changed) const = 0;

  // How the campaign was won or drawn, in a sentence.
  virtual std::string Ending(const Scene& scene, const v1::Ended& ended) const = 0;

  // As in Game.
  virtual std::vector<v1::Order> Withdrawals(const std::string& /*seat*/) const { return {}; }

  // The armies on the map, in a fixed order.
  virtual std::vector<Force> Forces() const = 0;
  virtual std::vector<Estate> Estates() const = 0;

  // These take the id of any army or place that there has ever been.
  virtual std::string ArmyName(const std::string& army) const = 0;
  virtual std::string PlaceName(const std::string& place) const = 0;
  virtual std::string OwnerOf(const std::string& place) const = 0;

  // Whether a battle is to be fought in `place`.
  virtual bool IsContested(const std::string& place) const = 0;

  // The points above which no army may be made up.
  virtual int64_t ArmyLimit() const = 0;

  // The rule system's own conditions on when an army may be resupplied.
  virtual absl::Status CheckResupply(const Scene& scene, const Force& army) const = 0;

  virtual void Brief(const Scene& scene, const battles::Battle& battle, Sheet& sheet) const = 0;

  // Nothing if the army is not on the map.
  std::optional<Force> FindForce(const std::string& army) const {
    for (Force& force : Forces()) {
      if (force.id == army) return std::move(force);
    }
    return std::nullopt;
  }
};

// A part that can be switched on for any rule system.
class Module : public Part {
 public:
  // Whether each army must have an account, which losses come off.
  virtual bool NeedsArmyAccounts() const { return false; }

  virtual void StartTurn(Play& /*play*/) const {}
  virtual void Hinder(Going& /*going*/) const {}
  virtual void Brief(const Scene& /*scene*/, const battles::Battle& /*battle*/,
                     Sheet& /*sheet*/) const {}
  virtual void PlaceLost(Play& /*play*/, const std::string& /*seat*/,
                         const std::string& /*place*/) const {}
  virtual void ArmyLost(Play& /*play*/, const Force& /*army*/) const {}
};

}  // namespace muster::rules

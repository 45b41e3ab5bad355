// A rule system's armies and places, as battles and modules see them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/kit/core/part.h"

namespace muster::rules {

// An army on the map.
struct ArmyInfo {
  std::string id;
  std::string seat;
  std::string at;
  std::string home;  // Where its replacements gather.
};

// A place that can be owned.
struct PlaceInfo {
  std::string id;
  std::string kind;
  std::string owner;
  std::optional<int64_t> income;  // Where the rule system says, and its kind does not.
};

class CampaignMap {
 public:
  virtual ~CampaignMap() = default;

  // The armies on the map, in a fixed order.
  virtual std::vector<ArmyInfo> Armies() const = 0;
  // Nothing if the army is not on the map.
  virtual std::optional<ArmyInfo> FindArmy(const std::string& army) const = 0;
  virtual std::vector<PlaceInfo> Places() const = 0;

  // These take the id of any army or place that there has ever been.
  virtual std::string ArmyName(const std::string& army) const = 0;
  virtual std::string PlaceName(const std::string& place) const = 0;
  virtual std::string OwnerOf(const std::string& place) const = 0;

  // Whether a battle is to be fought in `place`.
  virtual bool IsContested(const std::string& place) const = 0;
};

}  // namespace muster::rules

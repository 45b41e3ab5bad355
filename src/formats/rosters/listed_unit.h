// One line of the `roster` command, which is known here only by reflection.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "google/protobuf/message.h"

namespace muster {

// The most that the `roster` command takes of a unit.
namespace roster_limits {
inline constexpr int kModels = 2'000;  // And wounds in all.
inline constexpr int kWounds = 20;
inline constexpr int kLeadership = 10;
inline constexpr int kWizardLevel = 5;
inline constexpr int kItems = 20;
inline constexpr int kUses = 20;
}  // namespace roster_limits

// What most Warmaster units have, for a list that does not say.
inline constexpr int kUsualStands = 3;
inline constexpr int kUsualHits = 3;

// Rounds the running total and not each cost, so that two of 52.5 come to 105.
class RunningPoints {
 public:
  // The whole points of the next unit.
  int64_t Add(double cost) {
    exact_ += cost;
    const int64_t points = std::max<int64_t>(1, std::llround(exact_) - total_);
    total_ += points;
    return points;
  }
  int64_t total() const { return total_; }

 private:
  double exact_ = 0;
  int64_t total_ = 0;
};

struct ListedUnit {
  ListedUnit();

  std::string Get(const std::string& key) const;
  void Set(const std::string& key, const std::string& value);
  // It does nothing if the field has a value.
  void SetIfBlank(const std::string& key, const std::string& value);
  // False if it has all the items that it may.
  bool AddItem(const std::string& name, int64_t points);
  void AddDoubt(const std::string& key, const std::string& why);

  std::unique_ptr<google::protobuf::Message> listing;
  std::map<std::string, std::string> doubts;  // Why a field should be checked, by its key.
};

struct ArmyList {
  std::vector<ListedUnit> units;
  std::optional<int64_t> stated_points;
};

}  // namespace muster

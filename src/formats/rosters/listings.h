// From a file to the lines of the `roster` command, which is known here only by reflection.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/file_report.h"
#include "base/name_lookup.h"
#include "formats/rosters/selections.h"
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

  std::unique_ptr<google::protobuf::Message> listing;
  std::string doubt;  // Why its count of models should be checked, if it should.
};

// Whether an army book's category is one of characters (Lord, HQ) or of troops (Core, Elites).
// Nothing if it is neither.
std::optional<bool> IsCharacterCategory(const std::string& category);

std::vector<ListedUnit> UnitsOfTree(const SelectionTree& tree, FileReport& report);

// If the CSV has an `army` column with several armies, it takes the rows of `army`.
std::vector<ListedUnit> UnitsOfCsv(const v1::File& file, const Named& army, FileReport& report);

}  // namespace muster

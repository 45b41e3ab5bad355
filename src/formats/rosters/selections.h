// The tree of a BattleScribe roster, which New Recruit writes too, as XML or as JSON.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// A real roster is well under 1 MiB.
inline constexpr size_t kMostRosterBytes = size_t{8} << 20;

// A line of a model's or a weapon's characteristics, by their names in lower case: `w`, `ld`.
using StatLine = std::map<std::string, std::string>;

struct Selection {
  std::string name;
  std::string type;   // `unit`, `model` or `upgrade`.
  std::string group;  // What it was chosen from: "Magic Items::Arcane Items".
  int number = 1;     // In the whole unit, and not for each of its parent.
  double points = 0;  // For all of that number, and none of its children.
  std::string primary_category;
  std::vector<std::string> categories;
  std::vector<std::string> rules;
  std::vector<StatLine> profiles;
  std::vector<Selection> children;
};

struct SelectionTree {
  std::optional<double> points;       // What it says that it comes to.
  std::vector<Selection> selections;  // Those at the top of every force.
  std::vector<std::string> faults;    // A sentence for each number that could not be read.
};

// Both take UTF-8, and refuse deep nesting. XML with a DOCTYPE is refused, so it has no entities.
absl::StatusOr<SelectionTree> ParseRosterXml(const std::string& text);
absl::StatusOr<SelectionTree> ParseRosterJson(const std::string& text);

// The one .ros in a .rosz. It stops at kMostRosterBytes, whatever size the archive claims.
absl::StatusOr<std::string> UnzipRoster(absl::string_view archive);

}  // namespace muster

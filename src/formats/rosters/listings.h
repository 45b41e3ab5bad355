// From a file to the lines of the `roster` command, which is known here only by reflection.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/report.h"
#include "formats/rosters/selections.h"
#include "google/protobuf/message.h"

namespace muster {

struct ListedUnit {
  ListedUnit();

  std::unique_ptr<google::protobuf::Message> listing;
  std::string doubt;  // Of its count of models.
};

// Whether an army book's category is one of characters (Lord, HQ) or of troops (Core, Elites).
// Nothing if it is neither.
std::optional<bool> IsCharacterCategory(const std::string& category);

std::vector<ListedUnit> UnitsOfTree(const SelectionTree& tree, FileReport& report);

// If the sheet has an `army` column with several armies, it takes the rows of `army`.
std::vector<ListedUnit> UnitsOfSheet(absl::string_view bytes, const std::string& army,
                                     FileReport& report);

}  // namespace muster

// One unit of a text list, from its own line and those under it.
#pragma once

#include <vector>

#include "formats/rosters/selection.h"
#include "formats/rosters/text_line.h"

namespace muster {

struct TextUnit {
  TextLine line;
  Term section;
  std::vector<TextLine> details;

  // What its options cost, of those that say.
  double PointsOfOptions() const;
};

// What the number before a unit's name counts, which depends on the list's builder.
enum class Counting { kModels, kUnitsOfStands, kPerhapsUnits, kPerhapsUnitsOfStands };

// Builders include the cost of options in that of their unit. A list typed by hand may not.
enum class OptionPoints { kIncluded, kExtra, kUnknown };

Selection SelectionOf(const TextUnit& unit, Counting counting, OptionPoints options);

}  // namespace muster

// One line of an army list in text, taken apart. What it means is for text_list.h to say.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "formats/rosters/selection.h"

namespace muster {

// How a line gives its points.
enum class PriceForm {
  kNone,
  kBracketed,  // "Captain [120 pts]", "Captain (120)".
  kLeading,    // "120 - Captain".
  kTrailing,   // "Captain - 120 pts".
  kOfLimit,    // "River Watch 1990/2000 pts".
  kAdded,      // "Relic blade (+15 pts)".
};

struct TextLine {
  int number = 0;
  int depth = 0;  // From its indent and its bullets.
  bool bulleted = false;
  std::string marks;   // Those that make it a heading: "++" of "++ Core ++", or "##".
  bool ruled = false;  // It is only dashes or the like.
  std::string text;    // Without any of those marks.

  std::string label;  // What comes before a colon, and before any price: "Char1", "Special Rules".
  std::optional<int> count;
  bool times = false;  // The count is written "2 ×", or "2 x" and is too few for a regiment.
  int units = 1;       // The 2 of "2 x 20 Skeletons".
  bool price_is_of_each = false;  // Of those units.
  std::string name;
  PriceForm form = PriceForm::kNone;
  double points = 0;
  std::string rest;  // Its options.

  bool blank() const { return text.empty() && !ruled; }
  bool priced() const { return form != PriceForm::kNone; }
};

// With `bare_prices`, a number at the end is a price even with no brackets and no "pts".
TextLine ParseTextLine(absl::string_view raw, bool bare_prices);

// "Shields, Magic Items: Sword [20 pts]" as a selection for each option. A label becomes the group
// of those after it.
std::vector<Selection> ParseOptions(const std::string& text);

// "[Captain] M(4) W(2) Ld(9)". Nothing if the line is no such thing.
std::optional<StatLine> ParseStatLine(const std::string& text);

}  // namespace muster

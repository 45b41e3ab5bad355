#include "formats/rosters/selection.h"

#include <re2/re2.h>

#include <algorithm>

namespace muster {
namespace {

void CollectSubtree(const Selection& selection, std::vector<const Selection*>& all) {
  all.push_back(&selection);
  for (const Selection& child : selection.children) CollectSubtree(child, all);
}

}  // namespace

void StatLine::Take(const Term& characteristic, const std::string& value) {
  static const RE2 plain(R"(\s*\+?(\d{1,4})\s*)");
  static const RE2 inches(R"((\d{1,3})(?:["'”/ ].*)?)");
  const Vocabulary& words = GameWords();
  for (const auto& [names, number] : {std::pair{&words.wounds, &wounds},
                                      {&words.hits, &hits},
                                      {&words.stands, &size},
                                      {&words.leadership, &leadership}}) {
    if (names->Has(characteristic)) RE2::FullMatch(value, plain, number);
  }
  if (words.move.Has(characteristic)) RE2::FullMatch(value, inches, &move);
  if (words.troop_type.Has(characteristic)) troop_type = Term(value);
}

std::vector<const Selection*> Selection::Subtree() const {
  std::vector<const Selection*> all;
  CollectSubtree(*this, all);
  return all;
}

double Selection::PointsInAll() const {
  double sum = points;
  for (const Selection& child : children) sum += child.PointsInAll();
  return sum;
}

const StatLine* Selection::ModelStats() const {
  const auto found =
      std::ranges::find_if(profiles, [](const StatLine& line) { return line.Wounds() > 0; });
  return found == profiles.end() ? nullptr : &*found;
}

std::optional<std::pair<int, std::string>> SplitCount(const std::string& name) {
  static const RE2 counted(R"(([1-9]\d{0,3})(?: ?[xX] | ?× ?| )(\PN.*))");
  std::pair<int, std::string> parts;
  if (!RE2::FullMatch(name, counted, &parts.first, &parts.second)) return std::nullopt;
  return parts;
}

}  // namespace muster

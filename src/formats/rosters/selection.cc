#include "formats/rosters/selection.h"

#include <re2/re2.h>

#include <algorithm>

#include "absl/strings/numbers.h"

namespace muster {
namespace {

void CollectSubtree(const Selection& selection, std::vector<const Selection*>& all) {
  all.push_back(&selection);
  for (const Selection& child : selection.children) CollectSubtree(child, all);
}

}  // namespace

const Term* StatLine::Find(const Words& names) const {
  const auto found =
      std::ranges::find_if(stats, [&](const auto& stat) { return names.Has(stat.first); });
  return found == stats.end() ? nullptr : &found->second;
}

std::optional<int> StatLine::Number(const Words& names) const {
  const Term* value = Find(names);
  int number = 0;
  if (value == nullptr || !absl::SimpleAtoi(value->text(), &number) || number < 1)
    return std::nullopt;
  return number;
}

std::optional<int> StatLine::Wounds() const {
  const std::optional<int> wounds = Number(GameWords().wounds);
  return wounds ? wounds : Number(GameWords().hits);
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
  const auto found = std::ranges::find_if(
      profiles, [](const StatLine& line) { return line.Wounds().has_value(); });
  return found == profiles.end() ? nullptr : &*found;
}

std::optional<std::pair<int, std::string>> SplitCount(const std::string& name) {
  static const RE2 counted(R"(([1-9]\d{0,3})(?: ?[xX] | ?× ?| )(\PN.*))");
  std::pair<int, std::string> parts;
  if (!RE2::FullMatch(name, counted, &parts.first, &parts.second)) return std::nullopt;
  return parts;
}

}  // namespace muster

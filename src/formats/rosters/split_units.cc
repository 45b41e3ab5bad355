#include "formats/rosters/split_units.h"

#include <algorithm>
#include <map>
#include <set>

#include "formats/rosters/figures.h"
#include "muster/limits.h"

namespace muster {
namespace {

// What the unit numbered `index`, of `units`, gets of a selection that they share. What does not
// divide goes to the first of them.
Selection ShareOf(const Selection& whole, int index, int units) {
  Selection share = whole;
  share.number = whole.number / units + (index < whole.number % units ? 1 : 0);
  share.points = whole.points * share.number / std::max(1, whole.number);
  share.children.clear();
  for (const Selection& child : whole.children) {
    Selection part = ShareOf(child, index, units);
    if (part.number > 0 || part.PointsInAll() != 0) share.children.push_back(std::move(part));
  }
  return share;
}

bool IsSeveralAlike(const Selection& top, const Figures& figures) {
  // Each unit is a copy, so a large selection is left whole.
  constexpr size_t kMostCopied = 20'000;
  size_t size = 0;
  for (const Selection* part : top.Subtree()) {
    size += 1 + part->categories.size() + part->rules.size() + part->profiles.size();
  }
  if (top.number < 2 || top.number > limits::kRows || size * top.number > kMostCopied) return false;
  return StandsOf(top) || (IsCharacter(top).value_or(false) && figures.Models() == top.number);
}

// Null unless the selection is one hero with others.
const Figure* HeroOf(const Selection& top, const Figures& figures) {
  const std::optional<bool> character = IsCharacter(top);
  if (figures.counted.size() < 2 || figures.crewed || character == false) return nullptr;
  const auto standing = [&](const Figure& figure) {
    return std::tuple(figure.models == 1, figure.selection->name.Is(top.name),
                      figure.selection->name.Resembles(top.name), figure.Wounds());
  };
  const Figure& hero = *std::ranges::max_element(figures.counted, {}, standing);
  // With no category to go by, a hero is tougher than his followers and has his own cost.
  const auto is_weaker = [&](const Figure& other) {
    return &other == &hero || (other.Wounds() > 0 && other.Wounds() < hero.Wounds());
  };
  const bool likely = top.points > 0 && std::ranges::all_of(figures.counted, is_weaker);
  return hero.models == 1 && (character || likely) ? &hero : nullptr;
}

Selection Without(const Selection& whole, const std::set<const Selection*>& parts) {
  Selection rest = whole;
  rest.children.clear();
  for (const Selection& child : whole.children) {
    if (!parts.contains(&child)) rest.children.push_back(Without(child, parts));
  }
  return rest;
}

// Empty if the file does not give each of them its own points.
std::vector<Selection> HeroAndFollowers(const Selection& top, const Figures& figures,
                                        const Figure& hero) {
  std::vector<Selection> units(1);
  std::map<std::string, size_t> by_name;
  std::vector<const Selection*> branches;
  std::set<const Selection*> taken;
  for (const Figure& figure : figures.counted) {
    if (&figure == &hero) continue;
    // Followers and their gear may share a selection, which then has their name and stats.
    const bool shared = figure.holder != &top && figure.holder != hero.holder &&
                        figure.holder != hero.selection &&
                        figure.selection->ModelStats() == nullptr;
    const Selection* branch = shared ? figure.holder : figure.selection;
    if (branch == &top || branch->PointsInAll() < static_cast<double>(figure.models)) return {};
    if (taken.insert(branch).second) branches.push_back(branch);
  }
  for (const Selection* branch : branches) {
    const auto [place, added] =
        by_name.emplace(branch->own_name + branch->name.text(), units.size());
    if (added) {
      units.push_back({.name = branch->name,
                       .own_name = branch->own_name,
                       .type = SelectionType::kUnit,
                       .primary_category = Term("troops")});
    }
    units[place->second].children.push_back(Without(*branch, taken));
  }
  units[0] = Without(top, taken);
  units[0].primary_category = Term("character");
  return units[0].PointsInAll() > 0 ? units : std::vector<Selection>();
}

}  // namespace

std::vector<Selection> SplitUnits(Selection top) {
  const Figures figures = FiguresOf(top);
  std::vector<Selection> units;
  if (IsSeveralAlike(top, figures)) {
    for (int i = 0; i < top.number; ++i) units.push_back(ShareOf(top, i, top.number));
  } else if (const Figure* hero = HeroOf(top, figures)) {
    units = HeroAndFollowers(top, figures, *hero);
  }
  if (units.empty()) units.push_back(std::move(top));
  return units;
}

}  // namespace muster

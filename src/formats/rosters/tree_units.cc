#include "formats/rosters/tree_units.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/name_lookup.h"
#include "formats/rosters/figures.h"
#include "formats/rosters/split_units.h"
#include "formats/rosters/traits.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

// A roster gives all of a unit's models the same wounds, so it takes those of the most.
void AddWounds(const Figures& figures, int64_t models, ListedUnit& listed) {
  std::map<int, int64_t> models_by_wounds;
  for (const Figure& figure : figures.counted) {
    if (figure.Wounds() > 0) models_by_wounds[figure.Wounds()] += figure.models;
  }
  if (models_by_wounds.empty()) return;
  const int usual = std::ranges::max_element(models_by_wounds, {}, [](const auto& kind) {
                      return kind.second;
                    })->first;
  const int64_t most =
      std::clamp<int64_t>(roster_limits::kModels / models, 1, roster_limits::kWounds);
  listed.Set("wounds", absl::StrCat(std::min<int64_t>(usual, most)));
  if (models_by_wounds.size() > 1) {
    listed.AddDoubt("wounds", absl::StrCat("its models have from ", models_by_wounds.begin()->first,
                                           " to ", models_by_wounds.rbegin()->first, " wounds"));
  }
  if (usual > most) {
    listed.AddDoubt("wounds", absl::StrCat("it has ", Count(usual, "wound"),
                                           ", and a roster allows it ", most));
  }
}

// That of its champion, or else the first that it has: a rider's comes before its mount's.
void AddLeadership(const Selection& unit, const Figures& figures, ListedUnit& listed) {
  std::vector<const StatLine*> lines = {
      figures.champion == nullptr ? nullptr : figures.champion->ModelStats(),
      figures.counted.front().stats};
  for (const Selection* part : unit.Subtree()) {
    for (const StatLine& line : part->profiles) lines.push_back(&line);
  }
  for (const StatLine* line : lines) {
    if (line == nullptr || line->leadership == 0) continue;
    return listed.Set("leadership",
                      absl::StrCat(std::min(line->leadership, roster_limits::kLeadership)));
  }
}

bool CanName(const std::string& name) { return CheckName(name, "").ok() && !IdFrom(name).empty(); }

class TreeLister {
 public:
  TreeLister(const SelectionTree& tree, FileReport& report) : report_(report) {
    for (const Selection& top : tree.selections) {
      for (const Selection* part : top.Subtree()) {
        ++selections_;
        most_profiles_ = std::max(most_profiles_, part->profiles.size());
        names_groups_ |= !part->group.text().empty();
        has_points_ |= part->points != 0;
      }
    }
  }

  ArmyList List(SelectionTree tree) && {
    if (selections_ > kMostSelections) {
      report_.Whole(Invalid("TOO_LONG", "it has more than ", Grouped(kMostSelections),
                            " units, models and options, which no roster has"));
      return {};
    }
    if (most_profiles_ > kMostProfiles) {
      report_.Whole(Invalid("TOO_LONG", "something in it has more than ", kMostProfiles,
                            " profiles, which nothing in a roster has"));
      return {};
    }
    for (Selection& top : tree.selections) {
      if (std::ssize(list_.units) > limits::kRows) break;
      for (const Selection& unit : SplitUnits(std::move(top))) Add(unit);
    }
    if (report_.failed()) return {};
    if (tree.points && has_points_) NoteTotal(std::llround(*tree.points));
    NoteMissingWounds();
    return std::move(list_);
  }

 private:
  void Add(const Selection& unit) {
    const std::string& name = unit.name.text();
    const int64_t points = std::llround(unit.PointsInAll());
    // The choices of army size and the like are selections too.
    if (points == 0 && unit.type == SelectionType::kUpgrade) return;
    if (points <= 0 && has_points_) {
      report_.Note(
          absl::StrCat(Quoted(name), " costs ", Count(points, "point"), ", and is left out"));
    } else if (!CanName(name)) {
      report_.Whole(Invalid("BAD_TEXT", Quoted(name), " cannot be a unit's name"));
    } else if (points > limits::kPoints) {
      report_.Whole(Invalid("OUT_OF_RANGE", Quoted(name), " cannot cost ", Count(points, "point")));
    } else {
      list_.units.push_back(ListingOf(unit));
    }
  }

  ListedUnit ListingOf(const Selection& unit) {
    const Figures figures = FiguresOf(unit);
    const int64_t models = std::clamp<int64_t>(figures.Models(), 1, limits::kPoints);
    ListedUnit listed;
    AddName(unit, listed);
    listed.Set("models", absl::StrCat(models));
    listed.Set("points", absl::StrCat(has_points_ ? running_.Add(unit.PointsInAll()) : models));
    listed.Set("role", IsCharacter(unit).value_or(false) ? "character" : "troops");
    for (const auto& [key, why] : unit.doubts) listed.AddDoubt(key, why);
    if (!figures.doubt.empty()) listed.AddDoubt("models", figures.doubt);
    if (!has_points_) listed.AddDoubt("points", "the file gives no points, so each model costs 1");
    AddWounds(figures, models, listed);
    AddLeadership(unit, figures, listed);
    AddTraits(unit, figures, listed);
    AddMagicItems(unit, figures, /*by_name=*/!names_groups_, listed);
    if (!listed.doubts.contains("wounds") &&
        std::ranges::none_of(figures.counted, [](const Figure& kind) { return kind.stats; })) {
      without_wounds_.push_back(Quoted(listed.Get("name")));
    }
    return listed;
  }

  // A character's own name may be on its model, and not on the unit that holds it.
  static void AddName(const Selection& unit, ListedUnit& listed) {
    std::string own = unit.own_name;
    const bool character = IsCharacter(unit).value_or(false);
    for (const Selection& child : unit.children) {
      if (own.empty() && character && child.type == SelectionType::kModel) own = child.own_name;
    }
    listed.Set("name", CanName(own) ? own : unit.name.text());
    if (CanName(own) && !SameName(own, unit.name.text())) listed.Set("type", unit.name.text());
    if (!own.empty() && !CanName(own))
      listed.AddDoubt("name", Quoted(own) + " cannot be a unit's name");
  }

  void NoteTotal(int64_t stated) {
    list_.stated_points = stated;
    if (stated == running_.total()) return;
    report_.Note(absl::StrCat("it says that it comes to ", Count(stated, "point"),
                              ", but its units come to ", Grouped(running_.total())));
  }

  void NoteMissingWounds() {
    constexpr size_t kMostNamed = 5;
    if (without_wounds_.empty()) return;
    const std::string whose = without_wounds_.size() == list_.units.size() ? ""
                              : without_wounds_.size() <= kMostNamed
                                  ? " for " + Listed(without_wounds_)
                                  : " for " + Count(std::ssize(without_wounds_), "unit");
    report_.Note("it gives no wounds" + whose + ", so each model has 1 unless you correct that");
  }

  FileReport& report_;
  int selections_ = 0;
  size_t most_profiles_ = 0;
  bool names_groups_ = false;
  bool has_points_ = false;
  RunningPoints running_;
  std::vector<std::string> without_wounds_;
  ArmyList list_;
};

}  // namespace

ArmyList UnitsOfTree(SelectionTree tree, FileReport& report) {
  for (const std::string& fault : tree.faults) report.Whole(Invalid("BAD_FILE", fault));
  for (const std::string& note : tree.notes) report.Note(note);
  TreeLister lister(tree, report);
  return std::move(lister).List(std::move(tree));
}

}  // namespace muster

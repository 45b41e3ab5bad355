// What a selection tree means: each unit's points, its models, and what kind of unit it is.
#include <algorithm>
#include <cmath>
#include <regex>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/arguments.h"
#include "base/name_lookup.h"
#include "formats/rosters/listings.h"
#include "formats/tables/lists.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace {

using Selections = std::vector<const Selection*>;

// A selection and all under it, parents first.
void CollectSubtree(const Selection& selection, Selections& all) {
  all.push_back(&selection);
  for (const Selection& child : selection.children) CollectSubtree(child, all);
}

Selections Subtree(const Selection& selection) {
  Selections all;
  CollectSubtree(selection, all);
  return all;
}

double PointsUnder(const Selection& selection) {
  double points = 0;
  for (const Selection* part : Subtree(selection)) points += part->points;
  return points;
}

// Whether a word of `text` starts with `stem`, which is an id.
bool Mentions(const std::string& text, const std::string& stem) {
  return absl::StrContains("-" + IdFrom(text), "-" + stem);
}

bool AnyMentions(const std::vector<std::string>& texts, const std::string& stem) {
  return std::ranges::any_of(texts, [&](const std::string& text) { return Mentions(text, stem); });
}

bool IsModel(const Selection* selection) { return selection->type == "model"; }
bool IsCrew(const Selection* selection) { return Mentions(selection->name, "crew"); }

std::optional<int> StatOf(const StatLine& line, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const auto found = line.find(name);
    int value = 0;
    if (found != line.end() && absl::SimpleAtoi(found->second, &value) && value > 0) return value;
  }
  return std::nullopt;
}

// One selection at the top of a force.
class TreeUnit {
 public:
  explicit TreeUnit(const Selection& top) : top_(top), all_(Subtree(top)) {
    character_ = IsCharacterCategory(top.primary_category).value_or(false) ||
                 AnyMentions(top.categories, "character");
    for (const Selection* part : all_) {
      if (IsModel(part) && std::ranges::count_if(Subtree(*part), IsModel) == 1)
        figures_.push_back(part);
    }
  }

  ListedUnit Listed(int64_t points) {
    const int64_t counted = CountModels();
    if (counted < 1) unit_.doubt = "its number of models is 0";
    const int64_t models = std::clamp<int64_t>(counted, 1, limits::kPoints);
    Set("name", top_.name);
    Set("models", absl::StrCat(models));
    Set("points", absl::StrCat(points));
    Set("role", character_ ? "character" : "troops");
    SetStat("wounds", {"w", "wounds"}, roster_limits::kWounds);
    SetStat("leadership", {"ld", "leadership"}, roster_limits::kLeadership);
    SetRank();
    SetTraits();
    SetItems();
    return std::move(unit_);
  }

 private:
  void Set(const std::string& key, const std::string& value) {
    SetFieldText(*unit_.listing, key, value);
  }

  int64_t CountModels() {
    int64_t models = 0;
    std::vector<std::string> kinds;
    for (const Selection* figure : figures_) {
      models += figure->number;
      if (kinds.size() < 8)
        kinds.push_back(absl::StrCat(figure->number, " ", Quoted(figure->name)));
    }
    const std::string listed = "it lists " + muster::Listed(kinds);
    if (figures_.empty()) {
      if (!character_) unit_.doubt = "it lists no models";
      return top_.number;
    }
    if (std::ranges::all_of(figures_, IsCrew)) {
      // A chariot's own number is on the selection that holds its crew.
      const auto holder = std::ranges::find_if(all_, [&](const Selection* part) {
        return std::ranges::any_of(part->children,
                                   [&](const Selection& child) { return &child == figures_[0]; });
      });
      unit_.doubt = listed + " and no other model, so what they crew is counted";
      return holder == all_.end() ? models : (*holder)->number;
    }
    if (std::ranges::any_of(figures_, IsCrew)) {
      unit_.doubt = listed + ", and both machines and crew are counted";
    } else if (std::ranges::count_if(all_, IsModel) > std::ssize(figures_)) {
      unit_.doubt = listed + " within other models, which are not counted";
    } else if (character_ && models > top_.number) {
      unit_.doubt = listed + ", though it is a character";
    }
    return models;
  }

  // A rider's profile comes before its mount's. Another game's may be beyond what the rules take.
  void SetStat(const std::string& key, const std::vector<std::string>& names, int most) {
    for (const Selection* part : all_) {
      for (const StatLine& line : part->profiles) {
        const std::optional<int> value = StatOf(line, names);
        if (value) return Set(key, *value <= most ? absl::StrCat(*value) : "");
      }
    }
  }

  void SetRank() {
    static const std::regex level(R"((?:^|-)(?:level|lvl)-?([1-4])(?:-|$))");
    bool general = false;
    bool champion = false;
    bool wizard = false;
    for (const Selection* part : all_) {
      const std::string name = IdFrom(part->name.substr(0, limits::kNameBytes));
      general |= name == "general" || std::ranges::count(part->categories, "general", IdFrom) > 0;
      // Of a command group, only the champion has characteristics of its own.
      champion |= name == "champion" ||
                  (Mentions(part->group, "command") &&
                   std::ranges::any_of(part->profiles,
                                       [](const StatLine& line) { return line.contains("ld"); }));
      if (std::smatch found; character_ && std::regex_search(name, found, level)) {
        Set("wizard_level", found[1]);
        wizard = true;
      }
    }
    if (!character_) return Set("rank", champion ? "champion" : "");
    Set("rank", general ? "general" : wizard ? "" : "hero");
  }

  // A mount is a later profile that moves faster than the first.
  bool IsMounted() const {
    std::vector<int> moves;
    for (const StatLine& line : top_.profiles) {
      if (const std::optional<int> move = StatOf(line, {"m", "mv"})) moves.push_back(*move);
    }
    return (!moves.empty() && std::ranges::max(moves) > moves.front()) ||
           std::ranges::any_of(
               all_, [](const Selection* part) { return Mentions(part->group, "mount"); });
  }

  void SetTraits() {
    const auto has = [&](const std::string& stem) {
      return AnyMentions(top_.rules, stem) || AnyMentions(top_.categories, stem);
    };
    const bool crewed =
        std::ranges::any_of(figures_, IsCrew) && !std::ranges::all_of(figures_, IsCrew);
    for (const auto& [key, holds] :
         {std::pair{"cavalry", IsMounted() || AnyMentions(top_.categories, "cavalry")},
          {"light_cavalry", has("fast-cavalry") || has("light-cavalry")},
          {"war_machine", crewed || AnyMentions(top_.categories, "war-machine")},
          {"undead", std::ranges::count(top_.rules, "undead", IdFrom) +
                             std::ranges::count(top_.categories, "undead", IdFrom) >
                         0},
          {"regenerates", has("regenerat")}}) {
      if (holds) Set(key, "true");
    }
  }

  void SetItems() {
    Arguments items;
    for (const Selection* part : all_) {
      if (!Mentions(part->group, "magic") || Mentions(part->group + " " + part->name, "level") ||
          part->points < part->number || !CheckName(part->name, "").ok()) {
        continue;
      }
      for (int i = 0; i < part->number && items.size() < 2 * roster_limits::kItems; ++i) {
        const std::string key = absl::StrCat("items.", items.size() / 2, ".");
        items.Add(MakeArgument(key + "name", part->name));
        items.Add(MakeArgument(key + "points",
                               absl::StrCat(static_cast<int64_t>(part->points / part->number))));
      }
    }
    SetArguments(items, *unit_.listing).IgnoreError();
  }

  const Selection& top_;
  const Selections all_;
  Selections figures_;  // The models that hold no other.
  bool character_ = false;
  ListedUnit unit_;
};

}  // namespace

std::optional<bool> IsCharacterCategory(const std::string& category) {
  static const std::set<std::string> characters = {"character",
                                                   "characters",
                                                   "lord",
                                                   "lords",
                                                   "hero",
                                                   "heroes",
                                                   "hq",
                                                   "leader",
                                                   "leaders",
                                                   "general",
                                                   "wizard",
                                                   "special-character",
                                                   "named-characters"};
  static const std::set<std::string> troops = {"troops",   "core",       "special", "rare",
                                               "regiment", "regiments",  "elites",  "battleline",
                                               "allies",   "mercenaries"};
  const std::string id = IdFrom(category);
  if (characters.contains(id)) return true;
  return troops.contains(id) ? std::optional(false) : std::nullopt;
}

std::vector<ListedUnit> UnitsOfTree(const SelectionTree& tree, FileReport& report) {
  for (const std::string& fault : tree.faults) report.Whole(Invalid("BAD_FILE", fault));
  std::vector<ListedUnit> units;
  RunningPoints running;
  for (const Selection& top : tree.selections) {
    const int64_t points = std::llround(PointsUnder(top));
    if (points <= 0) {
      // The choices of army size and the like are selections too.
      if (top.type != "upgrade" || points < 0) {
        report.Note(
            absl::StrCat(Quoted(top.name), " costs ", Count(points, "point"), ", and is left out"));
      }
    } else if (!CheckName(top.name, "").ok() || IdFrom(top.name).empty()) {
      report.Whole(Invalid("BAD_TEXT", Quoted(top.name), " cannot be a unit's name"));
    } else if (points > limits::kPoints) {
      report.Whole(
          Invalid("OUT_OF_RANGE", Quoted(top.name), " cannot cost ", Count(points, "point")));
    } else if (std::ssize(units) <= limits::kRows) {
      units.push_back(TreeUnit(top).Listed(running.Add(PointsUnder(top))));
    }
  }
  const int64_t total = running.total();
  if (tree.points && std::llround(*tree.points) != total && !report.failed()) {
    report.Note(absl::StrCat("it says that it comes to ",
                             Count(std::llround(*tree.points), "point"), ", but its units come to ",
                             Grouped(total)));
  }
  return units;
}

}  // namespace muster

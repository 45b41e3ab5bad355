#include "formats/rosters/traits.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "base/name_lookup.h"
#include "formats/tables/cells.h"
#include "text/english.h"

namespace muster {
namespace {

// A unit's categories and rules, with those of its models and options.
class Keywords {
 public:
  Keywords(const Selection& unit, const Figures& figures)
      : mounts_(figures.mounts.begin(), figures.mounts.end()) {
    Collect(unit, /*is_option=*/false);
  }

  bool Include(const Words& words) const {
    return std::ranges::any_of(terms_, [&](const Term* term) { return words.Has(*term); });
  }

 private:
  // An undead steed does not make its rider so.
  void Collect(const Selection& part, bool is_option) {
    if (mounts_.contains(&part)) return;
    if (is_option) terms_.push_back(&part.name);
    for (const Term& category : part.categories) terms_.push_back(&category);
    for (const Term& rule : part.rules) terms_.push_back(&rule);
    for (const StatLine& line : part.profiles) {
      // Special rules are often kept as profiles.
      if (line.Wounds() == 0 && !GameWords().not_magic_items.Has(line.type))
        terms_.push_back(&line.name);
      terms_.push_back(&line.troop_type);
    }
    for (const Selection& child : part.children)
      Collect(child, child.type == SelectionType::kUpgrade);
  }

  const std::set<const Selection*> mounts_;
  std::vector<const Term*> terms_;
};

// Older catalogues give a regiment two profiles, of which the second is a faster one.
bool HasMountsProfile(const Selection& part) {
  std::vector<int> moves;
  for (const StatLine& line : part.profiles) {
    if (line.move > 0) moves.push_back(line.move);
  }
  return !moves.empty() && std::ranges::max(moves) > moves.front();
}

void AddRank(const Selection& unit, const Figures& figures, ListedUnit& listed) {
  const Vocabulary& words = GameWords();
  if (listed.Get("role") != "character") {
    if (figures.champion == nullptr) return;
    listed.SetIfBlank("rank", "champion");
    if (!figures.champion_is_guessed) return;
    return listed.AddDoubt("rank",
                           Quoted(figures.champion->name.text()) + " is taken to be its champion");
  }
  bool general = false;
  bool necromancy = false;
  int level = 0;
  for (const Selection* part : unit.Subtree()) {
    general |= words.general.Has(part->name) || words.general.HasAny(part->categories);
    necromancy |= words.necromancy.End(part->name);
    level = std::max(level, WizardLevelOf(*part).value_or(0));
  }
  if (level > 0) listed.SetIfBlank("wizard_level", absl::StrCat(level));
  if (necromancy) listed.Set("necromancer", "true");
  if (general || level == 0) listed.SetIfBlank("rank", general ? "general" : "hero");
}

class MagicItemFinder {
 public:
  MagicItemFinder(const Figures& figures, bool by_name, ListedUnit& listed)
      : by_name_(by_name),
        listed_(listed),
        mounts_(figures.mounts.begin(), figures.mounts.end()),
        spare_(WholeNumberIn(listed.Get("points")).value_or(0) -
               WholeNumberIn(listed.Get("models")).value_or(0)) {
    for (const Figure& figure : figures.counted) models_.insert(figure.selection);
  }

  void Find(const Selection& unit) && {
    for (const Selection& child : unit.children) Visit(child, /*among_items=*/false);
    if (!guessed_.empty())
      Doubt(guessed_, " is taken to be a magic item", " are taken to be magic items");
    if (!unlisted_.empty()) Doubt(unlisted_, " may be a magic item", " may be magic items");
  }

 private:
  static bool NamesMagicItems(const Term& name) {
    return GameWords().magic_items.AppearIn(name) && !GameWords().not_magic_items.AppearIn(name);
  }

  static bool IsMarked(const Selection& part) {
    return NamesMagicItems(part.group) || std::ranges::any_of(part.categories, NamesMagicItems) ||
           std::ranges::any_of(part.profiles,
                               [](const StatLine& line) { return NamesMagicItems(line.type); });
  }

  static bool IsOrdinary(const Term& name) {
    const Vocabulary& words = GameWords();
    return words.plain_gear.Has(name) || words.command_others.Has(name) ||
           words.character_options.Has(name) || words.champions.End(name) ||
           words.not_magic_items.AppearIn(name);
  }

  void Visit(const Selection& part, bool among_items) {
    const bool is_option = part.type == SelectionType::kUpgrade && part.ModelStats() == nullptr &&
                           !models_.contains(&part) && !mounts_.contains(&part);
    const bool priced = is_option && part.number > 0 && part.points >= part.number;
    if (part.type == SelectionType::kMagicItem ||
        (priced && (among_items || IsMarked(part)) && !WizardLevelOf(part))) {
      Add(part);
    } else if (priced && by_name_ && !IsOrdinary(part.name)) {
      Guess(part);
    }
    const bool holds_items = is_option && (among_items || NamesMagicItems(part.name));
    for (const Selection& child : part.children) Visit(child, holds_items);
  }

  void Guess(const Selection& part) {
    constexpr int kDearerThanPlainGear = 15;
    const bool character = listed_.Get("role") == "character";
    const std::string& name = part.name.text();
    const bool sounds_magic =
        GameWords().magic_names.AppearIn(part.name) || absl::StrContains(name, "'s ");
    if (sounds_magic && (character || part.number == 1)) {
      if (Add(part)) guessed_.push_back(Quoted(name));
    } else if (character && part.points >= kDearerThanPlainGear * part.number) {
      unlisted_.push_back(Quoted(name));
    }
  }

  bool Add(const Selection& item) {
    const std::string& name = item.name.text();
    const auto each = static_cast<int64_t>(std::max(0.0, item.points) / std::max(1, item.number));
    for (int i = 0; i < item.number; ++i) {
      if (!CheckName(name, "").ok() || IdFrom(name).empty() || each > spare_ ||
          !listed_.AddItem(name, each)) {
        unlisted_.push_back(Quoted(name));
        return false;
      }
      spare_ -= each;
    }
    return true;
  }

  void Doubt(std::vector<std::string> names, const char* of_one, const char* of_several) {
    names.resize(std::min<size_t>(names.size(), roster_limits::kItems));
    listed_.AddDoubt("items", Listed(names) + (names.size() == 1 ? of_one : of_several));
  }

  const bool by_name_;
  ListedUnit& listed_;
  const std::set<const Selection*> mounts_;
  std::set<const Selection*> models_;
  int64_t spare_;  // The points that the unit has for items.
  std::vector<std::string> guessed_;
  std::vector<std::string> unlisted_;
};

}  // namespace

void AddTraits(const Selection& unit, const Figures& figures, ListedUnit& listed) {
  const Vocabulary& words = GameWords();
  const Keywords keywords(unit, figures);
  const bool light = keywords.Include(words.light_cavalry);
  const bool mounted = !figures.mounts.empty() || HasMountsProfile(unit) ||
                       HasMountsProfile(*figures.counted.front().selection);
  const bool machine = figures.crewed || keywords.Include(words.war_machines);
  for (const auto& [key, holds] :
       {std::pair{"cavalry", !machine && (light || mounted || keywords.Include(words.cavalry))},
        {"light_cavalry", light},
        {"war_machine", machine},
        {"undead", keywords.Include(words.undead)},
        {"regenerates", keywords.Include(words.regeneration)}}) {
    if (holds) listed.Set(key, "true");
  }
  AddRank(unit, figures, listed);
}

void AddMagicItems(const Selection& unit, const Figures& figures, bool by_name,
                   ListedUnit& listed) {
  MagicItemFinder(figures, by_name, listed).Find(unit);
}

}  // namespace muster

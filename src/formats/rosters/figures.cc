#include "formats/rosters/figures.h"

#include <re2/re2.h>

#include <algorithm>

#include "base/name_lookup.h"
#include "text/english.h"

namespace muster {
namespace {

int MoveOf(const StatLine* line) { return line == nullptr ? 0 : line->move; }

// A mount's profile may have a move and no wounds.
int MoveOf(const Selection& selection) {
  const auto found =
      std::ranges::find_if(selection.profiles, [](const StatLine& line) { return line.move > 0; });
  return found == selection.profiles.end() ? 0 : found->move;
}

bool IsCrew(const Figure& figure) { return GameWords().crew.AppearIn(figure.selection->name); }

bool IsOwnModel(const Figure& figure) {
  return GameWords().own_model_profiles.Has(figure.stats->type);
}

bool IsInCommandGroup(const Selection& part) {
  return GameWords().command_groups.End(part.group) &&
         !GameWords().command_others.AppearIn(part.name);
}

bool IsNamedChampion(const Selection& part) {
  const Words& champions = GameWords().champions;
  return IsInCommandGroup(part) || champions.HasAny(part.categories) || champions.End(part.name) ||
         champions.Has(part.name.Aside());
}

std::string InWords(const std::vector<Figure>& figures) {
  constexpr size_t kMostNamed = 8;
  std::vector<std::string> kinds;
  for (const Figure& figure : figures) {
    if (kinds.size() == kMostNamed) break;
    kinds.push_back(
        absl::StrCat(figure.selection->number, " ", Quoted(figure.selection->name.text())));
  }
  return Listed(kinds);
}

class FigureFinder {
 public:
  explicit FigureFinder(const Selection& unit)
      : unit_(unit), character_(IsCharacter(unit).value_or(false)), points_(unit.PointsInAll()) {}

  Figures Find() && {
    for (const Selection& child : unit_.children) Visit(child, unit_, &unit_);
    if (const std::optional<int> stands = StandsOf(unit_)) {
      CountStands(*stands);
    } else {
      CountModels();
    }
    // A unit whose count is in doubt may have more than the one model.
    const bool regiment = !character_ && (found_.Models() > 1 || !unit_.doubts.empty());
    if (regiment) FindChampion(unit_);
    return std::move(found_);
  }

 private:
  // Sorts a selection and all under it. `holder` is the nearest round it with a model's stats, or
  // else the unit. True if it found a model.
  bool Visit(const Selection& part, const Selection& parent, const Selection* holder) {
    if (IsMount(part, *holder)) {
      found_.mounts.push_back(&part);
      return false;
    }
    const size_t upgrades = upgrades_.size();
    bool holds_models = false;
    for (const Selection& child : part.children)
      holds_models |= Visit(child, part, part.ModelStats() != nullptr ? &part : holder);
    const bool is_model = part.type == SelectionType::kModel;
    nested_ |= is_model && holds_models;
    if (holds_models) return true;

    const auto block = SplitCount(part.name.text());
    const Figure figure{&part, int64_t{part.number} * (block ? block->first : 1),
                        StatsOf(part, *holder), holder};
    if (is_model || (block && IsBlock(part, Term(block->second)))) {
      upgrades_.resize(upgrades);  // Those within a model only describe it.
      if (found_.counted.empty()) first_parent_ = &parent;
      found_.counted.push_back(figure);
      return true;
    }
    if (part.ModelStats() != nullptr) upgrades_.push_back(figure);
    return false;
  }

  bool IsMount(const Selection& part, const Selection& rider) const {
    const Vocabulary& words = GameWords();
    if (part.type == SelectionType::kMount) return true;
    if (words.not_mounts.AppearIn(part.name) || words.not_mounts.AppearIn(part.group)) return false;
    if (words.mounts.AppearIn(part.group) || words.mounts.HasAny(part.categories) ||
        std::ranges::any_of(part.profiles,
                            [&](const StatLine& line) { return words.mounts.Has(line.type); })) {
      return true;
    }
    // BattleScribe names no groups, so its mounts are known by their speed or their names.
    if (words.magic_items.AppearIn(part.group) || words.magic_names.AppearIn(part.name) ||
        part.type == SelectionType::kMagicItem || part.name.Is(unit_.name)) {
      return false;
    }
    const bool one_each = character_ && part.number == unit_.number;
    const bool plain_upgrade =
        part.type == SelectionType::kUpgrade &&
        std::ranges::count(part.children, SelectionType::kModel, &Selection::type) == 0 &&
        (part.ModelStats() == nullptr || !words.own_model_profiles.Has(part.ModelStats()->type));
    const int riders_move = MoveOf(rider);
    const bool faster = riders_move > 0 && MoveOf(part) > riders_move;
    const bool steed =
        words.steeds.End(part.name) && (plain_upgrade || rider.ModelStats() != nullptr);
    return (one_each || plain_upgrade) && (faster || steed);
  }

  // "10 Reavers" may be typed as an upgrade, and so may "2 Hand weapons".
  bool IsBlock(const Selection& part, const Term& name) const {
    if (character_ || GameWords().plain_gear.Has(name)) return false;
    return (part.points > 0 || unit_.type != SelectionType::kModel) &&
           (NamesTheUnit(name) || 2 * part.points > points_);
  }

  bool NamesTheUnit(const Term& name) const {
    const StatLine* own = unit_.ModelStats();
    return name.Resembles(unit_.name) || (own != nullptr && name.Resembles(own->name));
  }

  static const StatLine* StatsOf(const Selection& part, const Selection& holder) {
    if (const StatLine* own = part.ModelStats()) return own;
    for (const StatLine& line : holder.profiles) {
      if (line.Wounds() > 0 && line.name.Is(part.name)) return &line;
    }
    if (const StatLine* shared = holder.ModelStats()) return shared;
    for (const Selection& child : part.children) {
      if (const StatLine* inner = child.ModelStats()) return inner;
    }
    return nullptr;
  }

  // Skirmishers add a stand.
  void CountStands(int stands) {
    found_.counted = {{&unit_, int64_t{stands} * unit_.number, unit_.ModelStats()}};
    for (const Figure& added : upgrades_)
      found_.counted[0].models += added.models * StandsOf(*added.selection).value_or(0);
  }

  void CountModels() {
    std::vector<Figure>& counted = found_.counted;
    const bool is_model = unit_.type == SelectionType::kModel;
    const Figure whole{&unit_, unit_.number, StatsOf(unit_, unit_), &unit_};
    const bool holds_itself = std::ranges::any_of(counted, [&](const Figure& figure) {
      return figure.selection->name.Resembles(unit_.name) || figure.stats == unit_.ModelStats();
    });
    if ((is_model && counted.empty()) ||
        (character_ && unit_.ModelStats() != nullptr && !holds_itself)) {
      counted.insert(counted.begin(), whole);
    } else {
      nested_ |= is_model;
    }
    CountUpgrades();
    if (!character_ && !is_model && found_.Models() <= 1) CountRankAndFile();
    if (counted.empty()) {
      counted = {whole};
      if (!character_) Doubt("it lists no models");
    }

    const std::string listed = "it lists " + InWords(counted);
    if (std::ranges::all_of(counted, IsCrew) && first_parent_ != nullptr) {
      // A chariot's own number is on the selection that holds its crew.
      Doubt(listed + " and no other model, so what they crew is counted");
      counted = {{first_parent_, first_parent_->number, StatsOf(*first_parent_, unit_), &unit_}};
    } else if (counted.size() > 1 && std::ranges::any_of(counted, IsCrew)) {
      found_.crewed = true;
      Doubt(listed + ", and both machines and crew are counted");
    } else if (nested_) {
      Doubt(listed + " within other models, which are not counted");
    } else if (character_ && found_.Models() > unit_.number) {
      Doubt(listed + ", though it is a character");
    } else if (found_.Models() < 1) {
      Doubt("its number of models is 0");
    }
  }

  // An upgrade that has a model's stats may be the rank and file, their champion, or a hanger-on.
  void CountUpgrades() {
    const int64_t typed = found_.Models();
    const Figure usual = typed > 0 ? found_.counted.back() : Figure{};
    std::vector<Figure> left_out;
    for (const Figure& upgrade : upgrades_) {
      const Selection& part = *upgrade.selection;
      const bool champion = !character_ && upgrade.models == 1 && IsNamedChampion(part);
      // In Warhammer a champion is one of the models that are already counted.
      const bool promoted = champion && (IsInCommandGroup(part) || !IsOwnModel(upgrade)) &&
                            (typed > 0 || unit_.ModelStats() != nullptr);
      if (promoted || (typed > 0 && part.type == SelectionType::kCrew)) continue;
      if (typed > 0 && usual.selection == &unit_ && part.PointsInAll() <= 0) continue;
      if (typed == 0 || IsOwnModel(upgrade) || upgrade.models > 1) {
        found_.counted.push_back(upgrade);
        if (typed > 1 && !IsOwnModel(upgrade)) Doubt("its count includes " + InWords({upgrade}));
      } else if (!character_ && typed > 1 && !IsCrew(usual) && part.group.text().empty() &&
                 upgrade.Wounds() == usual.Wounds() &&
                 MoveOf(upgrade.stats) == MoveOf(usual.stats)) {
        found_.champion = &part;
        found_.champion_is_guessed = true;
      } else {
        left_out.push_back(upgrade);
      }
    }
    if (!left_out.empty()) Doubt("its count leaves out " + InWords(left_out));
  }

  // They may be typed as an upgrade and have no stats of their own, so only their name tells.
  void CountRankAndFile() {
    const Selection* best = nullptr;
    for (const Selection& part : unit_.children) {
      if (part.type != SelectionType::kUpgrade || part.number < 2 || part.points <= 0 ||
          !NamesTheUnit(part.name) || (best != nullptr && best->points >= part.points)) {
        continue;
      }
      best = &part;
    }
    if (best == nullptr || std::ranges::count(found_.mounts, best) > 0) return;
    const Figure figure{best, best->number, StatsOf(*best, unit_), &unit_};
    found_.counted.push_back(figure);
    if (!best->name.Is(unit_.name)) Doubt(InWords({figure}) + " are taken to be its models");
  }

  void FindChampion(const Selection& parent) {
    for (const Selection& part : parent.children) {
      if (found_.champion != nullptr) return;
      if (part.type == SelectionType::kMagicItem || GameWords().magic_items.AppearIn(part.group))
        continue;
      if (part.number == 1 && IsNamedChampion(part)) found_.champion = &part;
      FindChampion(part);
    }
  }

  void Doubt(const std::string& why) {
    constexpr size_t kEnoughToRead = 400;
    if (found_.doubt.size() < kEnoughToRead)
      absl::StrAppend(&found_.doubt, found_.doubt.empty() ? "" : "; ", why);
  }

  const Selection& unit_;
  const bool character_;
  const double points_;
  Figures found_;
  std::vector<Figure> upgrades_;             // Those that have a model's stats, and hold no model.
  const Selection* first_parent_ = nullptr;  // That of the first model.
  bool nested_ = false;                      // A model holds others.
};

}  // namespace

int64_t Figures::Models() const {
  int64_t models = 0;
  for (const Figure& figure : counted) models += figure.models;
  return models;
}

Figures FiguresOf(const Selection& unit) { return FigureFinder(unit).Find(); }

std::optional<bool> IsCharacterCategory(const Term& category) {
  if (GameWords().characters.Has(category)) return true;
  return GameWords().troops.Has(category) ? std::optional(false) : std::nullopt;
}

bool IsOnlyASection(const Term& name) {
  return std::ranges::any_of(GameWords().only_sections.as_written(),
                             [&](const std::string& word) { return SameName(word, name.text()); });
}

std::optional<bool> IsCharacter(const Selection& unit) {
  const Vocabulary& words = GameWords();
  if (words.character_keywords.HasAny(unit.categories)) return true;
  if (const std::optional<bool> known = IsCharacterCategory(unit.primary_category)) return known;
  const auto only_for_characters = [&](const Selection& option) {
    return words.general.Has(option.name) || words.character_options.Has(option.name) ||
           WizardLevelOf(option);
  };
  if (words.characters.Has(unit.name) || std::ranges::any_of(unit.children, only_for_characters))
    return true;
  return std::nullopt;
}

std::optional<int> StandsOf(const Selection& unit) {
  const StatLine* line = unit.ModelStats();
  if (line == nullptr || line->hits == 0 || line->size == 0) return std::nullopt;
  return line->size;
}

std::optional<int> WizardLevelOf(const Selection& option) {
  static const RE2 level(
      R"((?i)\b(?:level|lvl|lv)\W{0,2}([1-4])\b|\b([1-4])(?:st|nd|rd|th) level)");
  std::string after;
  std::string before;
  if (!RE2::PartialMatch(option.name.text(), level, &after, &before)) return std::nullopt;
  return (after + before)[0] - '0';
}

}  // namespace muster

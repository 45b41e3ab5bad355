#include "formats/rosters/text_unit.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/str_replace.h"
#include "base/name_lookup.h"
#include "formats/rosters/figures.h"
#include "formats/rosters/listed_unit.h"
#include "text/english.h"

namespace muster {
namespace {

// Text gives each price with all that is under it, and a Selection without.
void MakePricesExclusive(Selection& part) {
  double inner = 0;
  for (Selection& child : part.children) {
    MakePricesExclusive(child);
    inner += child.PointsInAll();
  }
  if (part.points > 0) part.points -= inner;
}

void AddOptionsTo(std::vector<Selection> options, Selection& parent, Selection& top) {
  for (Selection& option : options) {
    if (GameWords().rule_labels.Has(option.group)) {
      top.rules.push_back(option.name);
      continue;
    }
    if (GameWords().magic_items.AppearIn(option.group) &&
        !GameWords().not_magic_items.AppearIn(option.group)) {
      option.type = SelectionType::kMagicItem;
    }
    if (GameWords().mounts.Has(option.group) && !GameWords().not_mounts.AppearIn(option.name))
      option.type = SelectionType::kMount;
    option.group = {};  // Most options have no label, so one that does says nothing of the rest.
    parent.children.push_back(std::move(option));
  }
}

// A model has a line to itself, with its gear after a colon or on deeper lines.
bool MayNameAModel(const TextLine& line) {
  const Vocabulary& words = GameWords();
  const Term label(line.label);
  if (!line.bulleted || words.magic_items.AppearIn(label) || words.mounts.Has(label) ||
      words.rule_labels.Has(label)) {
    return false;
  }
  return !line.label.empty() || !line.rest.empty() || ParseOptions(line.text).size() == 1;
}

// One of a unit's options that has a line to itself.
struct OwnLine {
  size_t child = 0;
  bool counted = false;
};

struct DescribedUnit {
  Selection top;
  std::vector<OwnLine> own_lines;
};

// Alone, an option's text would not show that a bare number after it is its price.
std::vector<Selection> OptionsOn(const TextLine& line) {
  std::vector<Selection> options = ParseOptions(line.text);
  if (line.priced() && options.size() == 1 && options[0].points == 0) {
    options[0].name = Term(line.name);
    options[0].points = line.points;
  }
  return options;
}

Selection NamedAs(const TextUnit& unit) {
  static const RE2 quoted(R"re((.*?) ?["“](.+)["”] ?(.*))re");
  Selection top{.name = Term(unit.line.name),
                .type = SelectionType::kUnit,
                .points = unit.line.points,
                .primary_category = unit.section};
  std::string before;
  std::string own;
  std::string after;
  // In the middle of a name, quotes are round a nickname.
  if (RE2::FullMatch(unit.line.name, quoted, &before, &own, &after) &&
      (before.empty() || after.empty())) {
    const std::string kind = ParseTextLine(before + after, /*bare_prices=*/false).name;
    top.name = Term(kind.empty() ? own : kind);
    top.own_name = own;
  }
  return top;
}

DescribedUnit WithOptions(const TextUnit& unit) {
  DescribedUnit described{NamedAs(unit)};
  Selection& top = described.top;
  AddOptionsTo(ParseOptions(unit.line.rest), top, top);
  constexpr int kNoHolder = std::numeric_limits<int>::max();
  int holder_depth = kNoHolder;
  for (const TextLine& line : unit.details) {
    if (holder_depth >= line.depth) holder_depth = kNoHolder;
    if (const std::optional<StatLine> stats = ParseStatLine(line.text)) {
      top.profiles.push_back(*stats);
    } else if (holder_depth != kNoHolder) {
      AddOptionsTo(ParseOptions(line.text), top.children.back(), top);
    } else if (MayNameAModel(line)) {
      holder_depth = line.depth;
      const bool labelled = !line.label.empty();
      described.own_lines.push_back({top.children.size(), line.count && !labelled});
      top.children.push_back({.name = Term(labelled ? line.label : line.name),
                              .number = labelled ? 1 : line.count.value_or(1),
                              .points = labelled ? 0 : line.points});
      const std::string gear = labelled ? line.text.substr(line.label.size() + 1) : line.rest;
      AddOptionsTo(ParseOptions(gear), top.children.back(), top);
    } else {
      AddOptionsTo(OptionsOn(line), top, top);
    }
  }
  for (Selection& child : top.children) MakePricesExclusive(child);
  return described;
}

bool IsSingularOf(const Term& model, const Term& unit) {
  return model.Is(unit) || Term(absl::StrReplaceAll(model.text(), {{"man", "men"}})).Is(unit);
}

bool IsGearOrCommand(const Term& name) {
  const Vocabulary& words = GameWords();
  return words.plain_gear.End(name) || words.command_others.Has(name) || words.champions.Has(name);
}

void DoubtCount(const std::string& why, Selection& top) { top.doubts.emplace_back("models", why); }

void DoubtLeftOut(const std::vector<const Selection*>& options, Selection& top) {
  constexpr size_t kMostNamed = 3;
  std::vector<std::string> names;
  for (const Selection* option : options) {
    if (names.size() < kMostNamed) names.push_back(Quoted(option->name.text()));
  }
  if (!names.empty()) DoubtCount("its count leaves out " + Listed(names), top);
}

// Marks the options on lines of their own that are the unit's models. False if none is.
bool CountOwnLines(DescribedUnit& unit) {
  const Vocabulary& words = GameWords();
  Selection& top = unit.top;
  const bool promotes = words.promoting_sections.Has(top.primary_category);
  // Of all that a unit lists, only its models have gear of their own, or share its name.
  const auto is_model = [&](const OwnLine& line) {
    const Selection& option = top.children[line.child];
    if (IsGearOrCommand(option.name)) return false;
    if (words.model_words.Has(option.name)) return line.counted;
    return option.children.empty() ? option.number > 1 && option.name.Resembles(top.name)
                                   : line.counted;
  };
  if (std::ranges::none_of(unit.own_lines, is_model)) return false;
  std::vector<Term> kinds = {top.name};
  for (const OwnLine& line : unit.own_lines) {
    if (top.children[line.child].number > 1 && kinds.size() == 1 && is_model(line))
      kinds.push_back(top.children[line.child].name);
  }
  std::vector<const Selection*> left_out;
  for (const OwnLine& line : unit.own_lines) {
    Selection& option = top.children[line.child];
    if (IsGearOrCommand(option.name)) continue;
    const auto is_like = [&](const Term& kind) { return option.name.Resembles(kind); };
    const bool one_more = option.number == 1 && kinds.size() > 1 &&
                          (words.champions.End(option.name) || std::ranges::any_of(kinds, is_like));
    if (promotes && option.number == 1 && kinds.size() > 1) {
      if (line.counted || one_more) option.categories.emplace_back("champion");
    } else if (one_more || is_model(line)) {
      option.type = SelectionType::kModel;
    } else {
      left_out.push_back(&option);
    }
  }
  DoubtLeftOut(left_out, top);
  return true;
}

// In "Spearmen: 25x Spear, 25x Spearman", marks the option that is most like the unit.
bool CountByLikeness(Selection& top) {
  std::vector<Selection*> options;
  for (Selection& option : top.children) {
    options.push_back(&option);
    for (Selection& inner : option.children) options.push_back(&inner);
  }
  std::erase_if(options, [&](const Selection* option) {
    return option->type != SelectionType::kUpgrade || option->number < 2 ||
           !(option->name.Resembles(top.name) || GameWords().model_words.Has(option->name));
  });
  if (options.empty()) return false;
  Selection* best = std::ranges::max(options, {}, [&](const Selection* option) {
    return std::pair(IsSingularOf(option->name, top.name), option->number);
  });
  best->type = SelectionType::kModel;
  const bool direct = std::ranges::count(top.children, SelectionType::kModel, &Selection::type) > 0;
  if (!direct || !IsSingularOf(best->name, top.name))
    DoubtCount(
        absl::StrCat(best->number, " ", Quoted(best->name.text()), " are taken to be its models"),
        top);
  return true;
}

// A unit with a count of its own may list others under it, such as fanatics or a detachment.
void DoubtHangersOn(int count, DescribedUnit& unit) {
  int64_t listed = 0;
  std::vector<const Selection*> others;
  for (const OwnLine& line : unit.own_lines) {
    const Selection& option = unit.top.children[line.child];
    if (!line.counted || IsGearOrCommand(option.name)) continue;
    listed += option.number;
    if (option.number > 1 && option.number != count && !option.name.Resembles(unit.top.name))
      others.push_back(&option);
  }
  if (listed != count) DoubtLeftOut(others, unit.top);
}

void CountCharacters(int count, Selection& top) {
  top.number = count;
  if (count > 1) DoubtCount(absl::StrCat("its line is taken for ", count, " characters"), top);
  const auto itself = std::ranges::find_if(top.children, [&](const Selection& option) {
    return option.number == count && IsSingularOf(option.name, top.name);
  });
  if (itself != top.children.end()) itself->type = SelectionType::kModel;
}

void CountTextModels(const TextLine& line, Counting counting, DescribedUnit& unit) {
  constexpr int kMostCharactersOnALine = 3;
  Selection& top = unit.top;
  if (IsCharacter(top).value_or(false)) {
    if (line.count <= kMostCharactersOnALine) return CountCharacters(line.count.value_or(1), top);
    top.primary_category = Term("troops");
    top.doubts.emplace_back("role", "it is listed as a character, but is taken for a regiment");
  }
  if (!line.count && (CountOwnLines(unit) || CountByLikeness(top))) return;
  if (line.count) DoubtHangersOn(*line.count, unit);
  top.children.push_back(
      {.name = top.name, .type = SelectionType::kModel, .number = line.count.value_or(1)});
  if (!line.count) {
    const bool troops = IsCharacter(top) && !GameWords().led_sections.Has(top.primary_category);
    DoubtCount(absl::StrCat("the list does not say how many models it has",
                            troops ? "" : ", or if it is a character"),
               top);
  } else if (counting == Counting::kPerhapsUnitsOfStands) {
    DoubtCount(
        absl::StrCat("the ", *line.count,
                     " may count Warmaster units. If so, put the word Warmaster above the list"),
        top);
  } else if (line.times || counting == Counting::kPerhapsUnits) {
    DoubtCount(absl::StrCat("the ", *line.count, " may count units, and not models"), top);
  }
}

void CountTextStands(const TextLine& line, Selection& top) {
  const Vocabulary& words = GameWords();
  top.number = line.count.value_or(1);
  if (top.number > 1 && !top.children.empty())
    top.doubts.emplace_back("points", "the list does not say which of these has each option");
  if (words.character_names.End(top.name)) top.primary_category = Term("character");
  if (IsCharacter(top).value_or(false)) return;
  top.profiles.push_back({.hits = kUsualHits, .size = kUsualStands});
  top.doubts.emplace_back(
      "models", absl::StrCat("the list gives no stands or hits, and most units have ", kUsualStands,
                             " stands of ", kUsualHits, " hits"));
}

}  // namespace

double TextUnit::PointsOfOptions() const {
  return (WithOptions(*this).top.PointsInAll() - line.points) * line.units;
}

Selection SelectionOf(const TextUnit& unit, Counting counting, OptionPoints options) {
  DescribedUnit described = WithOptions(unit);
  Selection& top = described.top;
  if (unit.line.units > 1 && !unit.line.price_is_of_each)
    top.doubts.emplace_back(
        "points", absl::StrCat("its line's points are shared among ", unit.line.units, " units"));
  const double extras = top.PointsInAll() - top.points;
  if (options == OptionPoints::kUnknown && extras > 0) {
    options = extras < top.points ? OptionPoints::kIncluded : OptionPoints::kExtra;
    top.doubts.emplace_back(
        "points",
        absl::StrCat("its options cost ", Count(std::llround(extras), "point"),
                     options == OptionPoints::kExtra ? ", which are added to its own"
                                                     : ", which are taken to be among its own"));
  }
  if (options == OptionPoints::kIncluded) top.points -= extras;
  if (counting == Counting::kUnitsOfStands) {
    CountTextStands(unit.line, top);
  } else {
    CountTextModels(unit.line, counting, described);
  }
  return std::move(top);
}

}  // namespace muster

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

// A model's line may have its gear after a colon, or on deeper lines.
bool MayNameAModel(const TextLine& line) {
  if (line.count) return line.label.empty() && line.bulleted;
  return line.bulleted && GameWords().champions.End(Term(line.label));
}

// Alone, an option's text would not show that a bare number after it is its price.
std::vector<Selection> OptionsOn(const TextLine& line) {
  std::vector<Selection> options = ParseOptions(line.text);
  if (line.priced() && options.size() == 1 && options[0].points == 0) {
    options[0].name = Term(line.name);
    options[0].points = line.points;
  }
  return options;
}

Selection WithOptions(const TextUnit& unit) {
  static const RE2 own_name(R"re((.*?) ?["“](.+)["”] ?(.*))re");
  Selection top{.name = Term(unit.line.name),
                .type = SelectionType::kUnit,
                .points = unit.line.points,
                .primary_category = unit.section};
  std::string before;
  std::string after;
  if (RE2::FullMatch(unit.line.name, own_name, &before, &top.own_name, &after)) {
    const bool in_the_middle = !before.empty() && !after.empty();  // A nickname.
    const std::string kind = ParseTextLine(before + after, /*bare_prices=*/false).name;
    if (!in_the_middle) top.name = Term(kind.empty() ? top.own_name : kind);
    if (in_the_middle) top.own_name.clear();
  }
  AddOptionsTo(ParseOptions(unit.line.rest), top, top);

  constexpr int kNoHolder = std::numeric_limits<int>::max();
  size_t holder = 0;
  int holder_depth = kNoHolder;
  for (const TextLine& line : unit.details) {
    if (holder_depth >= line.depth) holder_depth = kNoHolder;
    if (const std::optional<StatLine> stats = ParseStatLine(line.text)) {
      top.profiles.push_back(*stats);
    } else if (holder_depth != kNoHolder) {
      AddOptionsTo(ParseOptions(line.text), top.children[holder], top);
    } else if (MayNameAModel(line) &&
               (!line.rest.empty() || !line.label.empty() || ParseOptions(line.text).size() == 1)) {
      holder = top.children.size();
      holder_depth = line.depth;
      top.children.push_back({.name = Term(line.count ? line.name : line.label),
                              .number = line.count.value_or(1),
                              .points = line.count ? line.points : 0});
      AddOptionsTo(ParseOptions(line.count ? line.rest : line.name), top.children[holder], top);
    } else {
      AddOptionsTo(OptionsOn(line), top, top);
    }
  }
  for (Selection& child : top.children) MakePricesExclusive(child);
  return top;
}

bool IsSingularOf(const Term& model, const Term& unit) {
  return model.Is(unit) || Term(absl::StrReplaceAll(model.text(), {{"man", "men"}})).Is(unit);
}

// Marks the options that are the unit's models. False if none is.
bool CountOptions(Selection& top) {
  const Vocabulary& words = GameWords();
  const bool promotes = words.promoting_sections.Has(top.primary_category) &&
                        std::ranges::any_of(top.children, [](const Selection& option) {
                          return option.number > 1 && !option.children.empty();
                        });
  bool counted = false;
  for (Selection& option : top.children) {
    // Of all that a unit lists, only its models have gear of their own.
    if (option.children.empty() && !words.model_words.Has(option.name)) continue;
    if (words.command_others.Has(option.name)) continue;
    if (promotes && option.number == 1) {
      option.categories.emplace_back("champion");
      continue;
    }
    option.type = SelectionType::kModel;
    counted = true;
  }
  Selection* best = nullptr;
  const auto likeness = [&](const Selection& option) {
    return std::pair(IsSingularOf(option.name, top.name), option.number);
  };
  for (Selection& option : top.children) {
    if (option.type != SelectionType::kUpgrade || option.number < 2 ||
        !option.name.Resembles(top.name) || GameWords().plain_gear.Has(option.name)) {
      continue;
    }
    if (best == nullptr || likeness(option) > likeness(*best)) best = &option;
  }
  if (best == nullptr) return counted;
  best->type = SelectionType::kModel;
  if (!likeness(*best).first) {
    top.doubts.emplace_back("models", absl::StrCat(best->number, " ", Quoted(best->name.text()),
                                                   " are taken to be its models"));
  }
  return true;
}

void CountTextModels(const TextLine& line, Counting counting, Selection& top) {
  if (IsCharacter(top).value_or(false)) {
    top.number = line.count.value_or(1);
    const auto itself = std::ranges::find_if(top.children, [&](const Selection& option) {
      return option.number == top.number && IsSingularOf(option.name, top.name);
    });
    if (itself != top.children.end()) itself->type = SelectionType::kModel;
    return;
  }
  if (!line.count && CountOptions(top)) return;
  top.children.push_back(
      {.name = top.name, .type = SelectionType::kModel, .number = line.count.value_or(1)});
  if (!line.count) {
    const bool troops = IsCharacter(top) && !GameWords().led_sections.Has(top.primary_category);
    top.doubts.emplace_back("models", absl::StrCat("the list does not say how many models it has",
                                                   troops ? "" : ", or if it is a character"));
  } else if (line.times || counting == Counting::kPerhapsUnits) {
    top.doubts.emplace_back("models",
                            absl::StrCat("the ", *line.count, " may count units, and not models"));
  }
}

void CountTextStands(const TextLine& line, Selection& top) {
  const Vocabulary& words = GameWords();
  top.number = line.count.value_or(1);
  if (top.number > 1 && !top.children.empty())
    top.doubts.emplace_back("points", "the list does not say which of these has each option");
  if (words.character_names.End(top.name)) top.primary_category = Term("character");
  if (IsCharacter(top).value_or(false)) return;
  top.profiles.push_back({.stats = {{Term("hits"), Term(absl::StrCat(kUsualHits))},
                                    {Term("unit size"), Term(absl::StrCat(kUsualStands))}}});
  top.doubts.emplace_back(
      "models", absl::StrCat("the list gives no stands or hits, and most units have ", kUsualStands,
                             " stands of ", kUsualHits, " hits"));
}

}  // namespace

double TextUnit::PointsOfOptions() const { return WithOptions(*this).PointsInAll() - line.points; }

Selection SelectionOf(const TextUnit& unit, Counting counting, OptionPoints options) {
  Selection top = WithOptions(unit);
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
    CountTextModels(unit.line, counting, top);
  }
  return top;
}

}  // namespace muster

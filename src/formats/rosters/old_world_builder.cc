#include "formats/rosters/old_world_builder.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "formats/tables/cells.h"
#include "muster/limits.h"
#include "text/english.h"

namespace muster {
namespace {

constexpr std::array kBuilderSections = {"characters", "lords", "heroes",      "core",
                                         "special",    "rare",  "mercenaries", "allies"};

class BuilderListReader {
 public:
  explicit BuilderListReader(const JsonNode& list)
      : list_(list), composition_(list.Attribute("armyComposition")) {}

  SelectionTree Read() && {
    double points = 0;
    for (const char* section : kBuilderSections) {
      for (const JsonNode& unit : list_.List(section)) {
        Selection& top = tree_.selections.emplace_back(ReadUnit(unit));
        // An ally says which section of its own army it is from.
        top.primary_category = Term(unit.Has("unitType") ? unit.Attribute("unitType") : section);
        points += top.PointsInAll();
      }
    }
    // Its `points` are the size of the game, and not a sum.
    const int64_t size = std::llround(NumberOf(list_, "points", limits::kPoints));
    if (size > 0 && size != std::llround(points)) {
      tree_.notes.push_back(absl::StrCat("it is a list for ", Count(size, "point"),
                                         ", and its units come to ",
                                         Grouped(std::llround(points))));
    }
    return std::move(tree_);
  }

 private:
  // A name may end with a hint to the builder: "Great Eagle {mount}".
  static Term NameOf(const JsonNode& node) {
    const std::string name = node.Attribute("name_en");
    return Term(Tidied(name.substr(0, name.find('{'))));
  }

  static bool IsSet(const JsonNode& node, const char* flag) {
    return node.Attribute(flag) == "true";
  }

  // 0 if there is none.
  double NumberOf(const JsonNode& node, const char* key, double most) {
    const std::string text = node.Attribute(key);
    double number = 0;
    if (text.empty() || text == "null") return 0;
    if (absl::SimpleAtod(text, &number) && std::abs(number) <= most) return number;
    tree_.faults.push_back(absl::StrCat("the ", key, " of ",
                                        &node == &list_ ? "the list" : Quoted(NameOf(node).text()),
                                        " cannot be ", Quoted(text)));
    return 0;
  }

  // The first of these that is above 0, or else `otherwise`.
  int CountOf(const JsonNode& node, std::initializer_list<const char*> keys, int otherwise) {
    for (const char* key : keys) {
      const double count = NumberOf(node, key, kMostOfOneSelection);
      if (count >= 1) return static_cast<int>(count);
    }
    return otherwise;
  }

  Selection Priced(const JsonNode& node, int number, const Term& group = {}) {
    return {.name = NameOf(node),
            .group = group,
            .number = number,
            .points = number * NumberOf(node, "points", limits::kPoints)};
  }

  Selection ReadUnit(const JsonNode& unit) {
    const int models = CountOf(unit, {"strength", "minimum"}, 1);
    Selection top{.name = NameOf(unit),
                  .own_name = Term(Tidied(unit.Attribute("name"))).text(),
                  .type = SelectionType::kUnit};
    top.children.emplace_back(Priced(unit, models)).type = SelectionType::kModel;
    for (const absl::string_view rule : absl::StrSplit(
             unit.Child("specialRules").Attribute("name_en"), absl::MaxSplits(',', 50))) {
      top.rules.emplace_back(rule);
    }
    if (unit.Has("activeLore"))
      top.children.push_back({.name = Term(unit.Attribute("activeLore"))});

    for (const char* list : {"equipment", "armor", "options"})
      AddOptions(unit.List(list), Term(list), models, top);
    // A detachment has no command group.
    const auto detached = [](const Selection& option) {
      return option.name.text() == "Detachment";
    };
    if (std::ranges::none_of(top.children, detached))
      AddOptions(unit.List("command"), Term("command"), models, top);
    AddOptions(unit.List("mounts"), Term("mounts"), models, top);
    for (const JsonNode& items : unit.List("items")) AddItems(items, NameOf(items), top);
    for (const JsonNode& part : unit.List("detachments")) AddDetachment(part, top);
    return top;
  }

  void AddOptions(const std::vector<JsonNode>& options, const Term& group, int models,
                  Selection& parent) {
    for (const JsonNode& option : options) {
      const bool compulsory =
          IsSet(option, "alwaysActive") &&
          (!option.Has("armyComposition") || option.Attribute("armyComposition") == composition_);
      int number = IsSet(option, "active") || compulsory ? 1 : 0;
      if (IsSet(option, "perModel")) number *= models;
      if (IsSet(option, "stackable")) number = CountOf(option, {"stackableCount", "minimum"}, 0);
      if (number == 0) continue;
      Selection& chosen = parent.children.emplace_back(Priced(option, number, group));
      AddOptions(option.List("options"), Term("options"), models, chosen);
      AddItems(option.Child("magic"), Term("magic items"), chosen);
    }
  }

  void AddItems(const JsonNode& items, const Term& group, Selection& parent) {
    for (const JsonNode& item : items.List("selected"))
      parent.children.push_back(Priced(item, CountOf(item, {"amount"}, 1), group));
  }

  // The builder prices these within their unit, and charges each option for every model.
  void AddDetachment(const JsonNode& node, Selection& top) {
    const int models = CountOf(node, {"strength"}, 0);
    if (models == 0) return;
    Selection part = Priced(node, models);
    part.type = SelectionType::kModel;
    for (const char* list : {"equipment", "armor", "options"}) {
      for (const JsonNode& option : node.List(list)) {
        if (IsSet(option, "active")) part.children.push_back(Priced(option, models, Term(list)));
      }
    }
    top.doubts.emplace_back(
        "models", absl::StrCat("its count includes ", models, " ", Quoted(part.name.text())));
    top.children.push_back(std::move(part));
  }

  const JsonNode& list_;
  const std::string composition_;
  SelectionTree tree_;
};

}  // namespace

bool IsOldWorldBuilder(const JsonNode& document) {
  return !document.Has("roster") &&
         std::ranges::any_of(kBuilderSections, [&](const char* key) { return document.Has(key); });
}

SelectionTree ReadOldWorldBuilder(const JsonNode& document) {
  return BuilderListReader(document).Read();
}

}  // namespace muster

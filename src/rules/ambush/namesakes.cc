// Players write their lists apart, so two units may be filed under one name.

#include "base/name_lookup.h"
#include "rules/ambush/rules.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

// It is equal for names that `SameName` takes for one.
std::string SpellingOf(const std::string& name) {
  std::string letters = IdFrom(name);
  std::erase(letters, '-');
  return letters;
}

}  // namespace

void TellApart(std::vector<Unit>& units) {
  std::map<std::string, std::vector<Unit*>> namesakes;
  for (Unit& unit : units) {
    unit.name = unit.filed_as;
    namesakes[SpellingOf(unit.name)].push_back(&unit);
  }
  std::set<std::string> given;
  const auto claim = [&](const std::string& name) {
    return !namesakes.contains(SpellingOf(name)) && given.insert(SpellingOf(name)).second;
  };
  for (const auto& [spelling, alike] : namesakes) {
    if (alike.size() == 1) continue;
    for (Unit* unit : alike) {
      const std::string stem = absl::StrCat(unit->filed_as, " (", Titled(unit->seat));
      unit->name = stem + ")";
      for (int copy = 2; !claim(unit->name); ++copy)
        unit->name = absl::StrCat(stem, " ", copy, ")");
    }
  }
}

// Only an id exactly as it is written comes before a name, which may be spelt like another's id.
std::optional<absl::StatusOr<Name>> Ambush::ResolveName(const GameView&, const std::string& kind,
                                                        const std::string& typed) const {
  const std::vector<Unit>& units = state().units;
  if (kind != "unit" || std::ranges::count(units, typed, &Unit::id) > 0) return std::nullopt;
  const std::string spelling = SpellingOf(typed);
  std::vector<std::string> meant;
  for (const Unit& unit : units) {
    if (SpellingOf(unit.filed_as) == spelling || SpellingOf(unit.name) == spelling) {
      meant.push_back(unit.id);
    }
  }
  if (meant.empty()) return std::nullopt;
  if (meant.size() == 1) return Name{meant.front(), WithId(units, meant.front()).name};
  for (std::string& id : meant) id = absl::StrCat(id, " for ", WithId(units, id).name);
  const absl::Status ambiguous =
      Invalid("AMBIGUOUS_NAME", "more than one unit is called ", Quoted(typed))
          .TryTyping(Listed(meant, "or"));
  return absl::StatusOr<Name>(ambiguous);
}

}  // namespace muster::rules::ambush

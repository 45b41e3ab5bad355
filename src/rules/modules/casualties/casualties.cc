#include "rules/modules/casualties/casualties.h"

#include "rules/kit/verbs/checks.h"
#include "text/labels.h"

namespace muster::rules::casualties {

PartInfo Registration() {
  return {"casualties",
#include "embedded/casualties.inc"
          , MakePart<Casualties>};
}

const Roster* Casualties::RosterOf(const std::string& army) const {
  const auto found = state().rosters.find(army);
  return found == state().rosters.end() ? nullptr : &found->second;
}

const Unit* Casualties::FindUnit(const std::string& army, const std::string& unit) const {
  const Roster* roster = RosterOf(army);
  return roster == nullptr ? nullptr : roster->Find(unit);
}

SharedVector<Replacement>::Items Casualties::ReplacementsOf(const std::string& seat) const {
  const auto found = state().replacements.find(seat);
  return found == state().replacements.end() ? SharedVector<Replacement>::Items()
                                             : found->second.items();
}

std::optional<bool> Casualties::HasCavalry(const std::string& army) const {
  const Roster* roster = RosterOf(army);
  if (roster == nullptr) return std::nullopt;
  return std::ranges::any_of(
      roster->units, [](const Unit& unit) { return unit.profile.cavalry && unit.available() > 0; });
}

absl::Status Casualties::CheckSettings(const v1::Settings&) const {
  RETURN_IF_ERROR(CheckRange("casualties.eliminated_on", settings().eliminated_on(), 1, 6));
  RETURN_IF_ERROR(CheckRange("casualties.replacement_dice", settings().replacement_dice(), 1, 10));
  if (settings().has_undead_eliminated_on()) {
    RETURN_IF_ERROR(
        CheckRange("casualties.undead_eliminated_on", settings().undead_eliminated_on(), 1, 6));
  }
  if (settings().has_masterless_eliminated_on()) {
    RETURN_IF_ERROR(CheckRange("casualties.masterless_eliminated_on",
                               settings().masterless_eliminated_on(), 1, 6));
  }
  return CheckRange("casualties.character_share", settings().character_share(), 0, 100);
}

std::vector<Verb> Casualties::Verbs(const Parts& parts) const {
  std::vector<Verb> verbs = {FilingVerb(parts), MarkingVerb()};
  std::ranges::move(ReplacementVerbs(parts), std::back_inserter(verbs));
  return verbs;
}

std::vector<Name> Casualties::Names(const GameView& game, const std::string& kind) const {
  std::vector<Name> names;
  if (kind == "unit") {
    for (const ArmyInfo& army : game.map().Armies()) {
      const Roster* roster = RosterOf(army.id);
      if (roster == nullptr) continue;
      for (const Unit& unit : roster->units) {
        names.push_back({unit.profile.id, NumberedName(unit.profile.id, unit.profile.name), army.at,
                         Only(army.seat)});
      }
    }
  } else if (kind == "replacement") {
    for (const Replacement& model : ReplacementsOf(game.seat())) {
      names.push_back({model.profile.id, NumberedName(model.profile.id, model.profile.name),
                       model.home, Only(game.seat())});
    }
  }
  return names;
}

}  // namespace muster::rules::casualties

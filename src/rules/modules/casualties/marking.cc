// A referee's marks on a roster.

#include "rules/kit/verbs/checks.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

// The army's roster, if whoever is asking may see it.
const Roster* VisibleRoster(const GameView& game, const std::string& army) {
  const std::optional<ArmyInfo> info = game.map().FindArmy(army);
  if (!info || !game.viewer().Sees(Only(info->seat))) return nullptr;
  return Casualties::In(game).RosterOf(army);
}

absl::Status CheckMark(const GameView& game, const pb::MarkUnavailable& mark) {
  const Roster* roster = VisibleRoster(game, mark.army());
  const Unit* unit = roster ? roster->Find(mark.unit()) : nullptr;
  if (unit == nullptr) {
    return Unknown("UNKNOWN_NAME", "no roster of ", game.map().ArmyName(mark.army()),
                   " that you may see has that unit")
        .Field("unit")
        .TryTyping("muster table rosters");
  }
  return CheckRange("models", mark.models(), 0, unit->models);
}

void OfferMark(const GameView& game, const pb::MarkUnavailable& so_far, FormBuilder& form) {
  for (const ArmyInfo& army : game.map().Armies()) {
    const Roster* roster = VisibleRoster(game, army.id);
    if (roster == nullptr) continue;
    for (const Unit& unit : roster->units) {
      const auto mark = Make<pb::MarkUnavailable>({.army = army.id, .unit = unit.profile.id});
      form.Option(mark);
      if (army.id == so_far.army() && mark.unit() == so_far.unit()) {
        form.Range("models", 0, unit.models);
      }
    }
  }
}

void Mark(GameUpdate& update, const pb::MarkUnavailable& mark) {
  update.EmitPrivate(update.map().FindArmy(mark.army()).value().seat,
                     Make<pb::MarkedUnavailable>(
                         {.army = mark.army(), .unit = mark.unit(), .models = mark.models()}));
}

}  // namespace

Verb MarkingVerb() {
  return VerbOf<pb::MarkUnavailable>{.giver = v1::GIVER_REFEREE,
                                     .secrecy = Secrecy::kAll,
                                     .check = CheckMark,
                                     .offer = OfferMark,
                                     .perform = Mark};
}

}  // namespace muster::rules::casualties

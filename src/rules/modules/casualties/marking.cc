// A referee's marks on a roster.

#include "rules/kit/verbs/checks.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

// The army's roster, if whoever is asking may see it.
const Roster* VisibleRoster(const GameView& game, const std::string& army) {
  const std::optional<ArmyInfo> force = game.system().FindArmy(army);
  if (!force || !game.viewer().Sees(Only(force->seat))) return nullptr;
  return Casualties::In(game).RosterOf(army);
}

absl::Status CheckMark(const GameView& game, const pb::MarkUnavailable& mark) {
  const Roster* roster = VisibleRoster(game, mark.army());
  const Unit* unit = roster ? roster->Find(mark.unit()) : nullptr;
  if (unit == nullptr) {
    return Unknown("UNKNOWN_NAME", "no roster of ", game.system().ArmyName(mark.army()),
                   " that you may see has ", mark.unit())
        .Field("unit")
        .Try("muster table rosters");
  }
  return CheckRange("models", mark.models(), 0, unit->models);
}

void OfferMark(const GameView& game, const pb::MarkUnavailable& so_far, FormBuilder& form) {
  for (const ArmyInfo& army : game.system().Armies()) {
    const Roster* roster = VisibleRoster(game, army.id);
    if (roster == nullptr) continue;
    for (const Unit& unit : roster->units) {
      pb::MarkUnavailable mark;
      mark.set_army(army.id);
      mark.set_unit(unit.profile.id);
      form.Option(mark);
      if (army.id == so_far.army() && mark.unit() == so_far.unit()) {
        form.Range("models", 0, unit.models);
      }
    }
  }
}

void Mark(GameUpdate& update, const pb::MarkUnavailable& mark) {
  pb::MarkedUnavailable marked;
  marked.set_army(mark.army());
  marked.set_unit(mark.unit());
  marked.set_models(mark.models());
  update.EmitPrivate(update.system().FindArmy(mark.army()).value().seat, marked);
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

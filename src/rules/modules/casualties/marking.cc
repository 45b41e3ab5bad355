// A referee's marks on a roster.

#include "rules/kit/checks.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

// The army's roster, if whoever is asking may see it.
const Roster* VisibleRoster(const Scene& scene, const std::string& army) {
  const std::optional<Force> force = scene.host().FindForce(army);
  if (!force || !scene.viewer().Sees(Only(force->seat))) return nullptr;
  return Casualties::In(scene).RosterOf(army);
}

absl::Status CheckMark(const Scene& scene, const pb::MarkUnavailable& mark) {
  const Roster* roster = VisibleRoster(scene, mark.army());
  const Unit* unit = roster ? roster->Find(mark.unit()) : nullptr;
  if (unit == nullptr) {
    return Unknown("UNKNOWN_NAME", "no roster of ", scene.host().ArmyName(mark.army()),
                   " that you may see has ", mark.unit())
        .Field("unit")
        .Try("muster table rosters");
  }
  return CheckRange("models", mark.models(), 0, unit->models);
}

void OfferMark(const Scene& scene, const pb::MarkUnavailable& so_far, Offer& form) {
  for (const Force& army : scene.host().Forces()) {
    const Roster* roster = VisibleRoster(scene, army.id);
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

void Mark(Play& play, const pb::MarkUnavailable& mark) {
  pb::MarkedUnavailable marked;
  marked.set_army(mark.army());
  marked.set_unit(mark.unit());
  marked.set_models(mark.models());
  play.Confide(play.host().FindForce(mark.army()).value().seat, marked);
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

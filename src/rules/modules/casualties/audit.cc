// Rosters against army accounts. A fault may be shown to anyone, so it gives no roster's total.

#include "rules/kit/audit/expected_postings.h"
#include "rules/kit/battles/battles.h"
#include "rules/modules/casualties/casualties.h"

namespace muster::rules::casualties {
namespace {

void ExpectWithinAccount(const GameView& game, const std::string& army, int64_t roster,
                         const char* when, Discrepancies& found) {
  if (roster <= game.Balance(ArmyAccount(army))) return;
  found.push_back(
      {ArmyAccount(army).name, absl::StrCat("the roster was above its account ", when)});
}

// Another debit may leave a roster too large for a while, but not when its side comes to fight.
void AuditFighting(const GameView& game, const Casualties& casualties,
                   const battles::pb::FallenListed& listed, Discrepancies& found) {
  for (const battles::Battle& battle : battles::Battles::In(game).open()) {
    const battles::Side* side = battle.SideOf(listed.seat());
    if (battle.id != listed.battle() || side == nullptr) continue;
    for (const std::string& army : side->armies) {
      const Roster* roster = casualties.RosterOf(army);
      if (roster) ExpectWithinAccount(game, army, roster->Points(), "when the army fought", found);
    }
  }
}

// What comes off the books for a model or an item is what the roster says that it is worth.
void AuditElimination(const Casualties& casualties, const pb::Event& event, Discrepancies& found) {
  const auto expect = [&](const std::string& army, bool right) {
    if (!right) found.push_back({ArmyAccount(army).name, "a loss was not what the roster says"});
  };
  if (const pb::CasualtyRolled& rolled = event.casualty_rolled(); event.has_casualty_rolled()) {
    const Unit* unit = casualties.FindUnit(rolled.army(), rolled.profile().id());
    if (unit) expect(rolled.army(), rolled.points() == (rolled.eliminated() ? unit->CostOf(1) : 0));
  } else if (event.has_wounds_rolled()) {
    const pb::WoundsRolled& wounds = event.wounds_rolled();
    const Unit* unit = casualties.FindUnit(wounds.army(), wounds.unit());
    expect(wounds.army(), unit && wounds.lost() <= wounds.rolls_size() &&
                              unit->shortage + wounds.lost() ==
                                  wounds.models() * unit->profile.wounds + wounds.shortage());
  } else if (event.has_item_destroyed()) {
    const pb::ItemDestroyed& destroyed = event.item_destroyed();
    const Unit* unit = casualties.FindUnit(destroyed.item().army(), destroyed.item().unit());
    const Item* item = unit ? unit->gear.Find(destroyed.item().item()) : nullptr;
    expect(destroyed.item().army(),
           item && destroyed.points() == (destroyed.fate() == pb::FATE_GONE ? item->points : 0));
  }
}

}  // namespace

Discrepancies Casualties::AuditEvent(const GameView& game, const v1::PlayEvent& event) const {
  Discrepancies found;
  if (const auto fight = PayloadOf<battles::pb::Event>(event);
      fight && fight->has_fallen_listed()) {
    AuditFighting(game, *this, fight->fallen_listed(), found);
  }
  const pb::Event payload = PayloadOf<pb::Event>(event).value_or(pb::Event());
  AuditElimination(*this, payload, found);
  if (payload.has_roster_filed()) {
    int64_t points = 0;
    for (const pb::Unit& unit : payload.roster_filed().units()) points += unit.points();
    ExpectWithinAccount(game, payload.roster_filed().army(), points, "when it was filed", found);
  } else if (payload.has_reinforced()) {
    const pb::Reinforced& reinforced = payload.reinforced();
    ExpectPostings(
        event,
        {{ArmyAccount(reinforced.army()).name, state().joined},
         {ReserveAccount(reinforced.seat()).name, reinforced.paid() ? -state().joined : 0}},
        "the worth of the models that joined", found);
  }
  return found;
}

}  // namespace muster::rules::casualties

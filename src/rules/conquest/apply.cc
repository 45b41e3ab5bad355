// What each event does to the state.

#include "base/name_lookup.h"
#include "rules/conquest/conquest.h"

namespace muster::rules::conquest {
namespace {

class Applier {
 public:
  Applier(State& state, int turn) : state_(state), turn_(turn) {}

  // Countries.

  void Apply(const pb::CountryFounded& founded) {
    state_.countries[founded.seat()] = {founded.home(), founded.alignment(), founded.undead()};
  }

  void Apply(const pb::Declared& declared) {
    Country& country = state_.countries.at(declared.seat());
    country.alignment = declared.alignment();
    country.undead = declared.undead();
  }

  void Apply(const pb::TeamSet& set) { state_.countries.at(set.seat()).team = set.team(); }
  void Apply(const pb::PointsGiven&) {}

  void Apply(const pb::CountryOut& out) {
    state_.countries.at(out.seat()).out = true;
    for (auto& [hex, land] : state_.lands) {
      if (land.owner == out.seat()) land.owner.clear();
    }
    std::erase_if(state_.characters,
                  [&](const Character& gone) { return gone.seat == out.seat(); });
  }

  // The turn.

  void Apply(const pb::PhaseBegan& began) {
    state_.phase = began.phase();
    state_.calls = {began.calls().begin(), began.calls().end()};
    state_.drawn.clear();
    if (began.phase() != pb::PHASE_BATTLES) state_.entered.clear();
    if (began.phase() != pb::PHASE_WITHDRAWALS) return;
    for (auto& [seat, country] : state_.countries) country.has_marched = true;
  }

  void Apply(const pb::TurnEnded&) {
    state_.phase = pb::PHASE_BETWEEN_TURNS;
    state_.calls.clear();
    for (Army& army : state_.armies) {
      const auto faces = [&](const Army& other) {
        return other.at == army.at && other.seat != army.seat;
      };
      if (std::ranges::any_of(state_.armies, faces)) continue;
      army.came_from.clear();
      army.sheltering = army.levy = false;
    }
  }

  // Hexes.

  void Apply(const pb::HexGiven& given) {
    state_.lands[given.hex()] = LandFrom(given.land());
    if (!given.owner().empty()) ChangeHands(given.hex(), given.owner());
  }

  void Apply(const pb::HexExplored& explored) {
    state_.lands[explored.hex()] = LandFrom(explored.land());
  }
  void Apply(const pb::HexTaken& taken) { ChangeHands(taken.hex(), taken.seat()); }
  void Apply(const pb::OwnerSet& set) { ChangeHands(set.hex(), set.owner()); }
  void Apply(const pb::LandTouched&) {}
  void Apply(const pb::HexAdded&) {}
  void Apply(const pb::HexNamed& named) { state_.names[named.hex()] = named.name(); }
  void Apply(const pb::GiftOffered& gift) {
    state_.gifts[gift.hex()] = {gift.seat(), gift.points()};
  }
  void Apply(const pb::GiftTaken& gift) { state_.gifts.erase(gift.hex()); }
  void Apply(const pb::GiftLapsed& gift) { state_.gifts.erase(gift.hex()); }

  // Armies.

  void Apply(const pb::ArmyFormed& formed) {
    Army made{formed.army(), formed.name(),    formed.seat(),
              formed.at(),   formed.cavalry(), formed.origin() == pb::ORIGIN_CALLED};
    if (!formed.parent().empty()) made.sheltering = army(formed.parent()).sheltering;
    // Whatever reads an army counts on its country and its hex being known.
    if (!state_.countries.contains(made.seat) || !state_.lands.contains(made.at)) {
      throw std::out_of_range("an army of no country, or in no hex");
    }
    state_.armies.Add(std::move(made));
  }

  void Apply(const pb::CavalryDeclared& declared) {
    army(declared.army()).cavalry = declared.cavalry();
  }

  void Apply(const pb::ArmiesMerged& merged) {
    army(merged.into()).cavalry |= army(merged.army()).cavalry;
    for (Character& character : state_.characters) {
      if (character.army == merged.army()) character.army = merged.into();
    }
    Remove(merged.army());
  }

  void Apply(const pb::ArmyDestroyed& destroyed) { Remove(destroyed.army()); }
  void Apply(const pb::ArmyAdded&) {}
  void Apply(const pb::ArmyNamed& named) { army(named.army()).name = named.name(); }

  void Apply(const pb::MoveOrdered& ordered) {
    army(ordered.army()).path = {ordered.path().begin(), ordered.path().end()};
  }

  void Apply(const pb::MeetingRolled& rolled) {
    for (const std::string& held : rolled.held()) army(held).path.clear();
  }

  void Apply(const pb::ArmyMoved& moved) {
    Army& mover = army(moved.army());
    mover.at = moved.to();
    mover.came_from = moved.gait() == pb::GAIT_PLACED ? "" : moved.from();
    mover.sheltering = mover.levy = false;
    if (!mover.path.empty()) mover.path.erase(mover.path.begin());
    if (moved.gait() != pb::GAIT_PLACED) state_.entered.insert(moved.to());
    std::erase(state_.advances, mover.id);
    for (Retreat& retreat : state_.retreats) retreat.hexes -= retreat.army == mover.id ? 1 : 0;
    std::erase_if(state_.retreats, [](const Retreat& retreat) { return retreat.hexes <= 0; });
  }

  // A retreat that finds its way impassable tries another.
  void Apply(const pb::ArmyHalted& halted) {
    army(halted.army()).path.clear();
    std::erase(state_.advances, halted.army());
    if (halted.obstacle() == pb::OBSTACLE_NO_WAY) EndRetreat(halted.army());
  }

  // After a battle.

  void Apply(const pb::BattleOver& over) {
    state_.drawn.clear();
    for (Army& army : state_.armies) army.levy &= army.at != over.hex();
  }

  void Apply(const pb::SlipsAsked& asked) { state_.drawn = asked.hex(); }

  void Apply(const pb::RetreatOrdered& ordered) {
    Army& leaving = army(ordered.army());
    leaving.sheltering &= !ordered.beaten();
    state_.retreats.push_back({leaving.id,
                               leaving.at,
                               ordered.hexes(),
                               ordered.beaten(),
                               {ordered.barred().begin(), ordered.barred().end()},
                               ordered.may_shelter()});
    state_.choices_due = DueOf(ordered);
  }

  void Apply(const pb::Sheltered& sheltered) {
    army(sheltered.army()).sheltering = true;
    EndRetreat(sheltered.army());
  }

  void Apply(const pb::AdvanceOffered& offered) {
    for (const std::string& id : offered.armies()) state_.advances.push_back(army(id).id);
    state_.choices_due = DueOf(offered);
  }

  void Apply(const pb::GroundHeld& held) {
    std::erase_if(state_.advances,
                  [&](const std::string& id) { return army(id).seat == held.seat(); });
  }

  void Apply(const pb::DeadlineMoved& moved) { state_.choices_due = DueOf(moved); }

  // Special characters.

  void Apply(const pb::CharacterHired& hired) {
    const std::string& seat = army(hired.army()).seat;
    std::erase_if(state_.characters, [&](const Character& known) {
      return known.seat == seat && SameName(known.name, hired.name());
    });
    state_.characters.push_back(
        {IdFrom(hired.name()), hired.name(), seat, hired.army(), hired.points()});
  }

  void Apply(const pb::CharacterRolled& rolled) {
    for (Character& character : state_.characters) {
      if (character.army == rolled.army() && character.name == rolled.name())
        character.fell_in = turn_;
    }
    if (rolled.dead()) state_.dead[IdFrom(rolled.name())] = rolled.name();
  }

  // Treaties.

  void Apply(const pb::TreatyProposed& proposed) {
    Treaty made{.id = proposed.treaty(),
                .name = proposed.name(),
                .members = {proposed.members().begin(), proposed.members().end()},
                .awaited = {proposed.members().begin(), proposed.members().end()},
                .turns = proposed.turns(),
                .penalty = proposed.penalty(),
                .pact = proposed.pact(),
                .terms = proposed.terms()};
    made.awaited.erase(made.members.at(0));
    state_.treaties.push_back(std::move(made));
  }

  void Apply(const pb::TreatyAccepted& accepted) {
    treaty(accepted.treaty()).awaited.erase(accepted.seat());
    treaty(accepted.treaty()).first_turn = accepted.first_turn();
  }

  void Apply(const pb::TreatyBroken& broken) {
    if (broken.owed() > 0)
      state_.debts.push_back({broken.breaker(), broken.injured(), broken.owed()});
  }

  void Apply(const pb::TreatyLeft& left) { std::erase(treaty(left.treaty()).members, left.seat()); }

  void Apply(const pb::TreatyEnded& ended) {
    state_.past_treaties.Add({treaty(ended.treaty()), ended.lapse()});
    std::erase_if(state_.treaties, [&](const Treaty& over) { return over.id == ended.treaty(); });
  }

  void Apply(const pb::DebtSettled& settled) {
    const auto oldest = std::ranges::find_if(state_.debts, [&](const Debt& debt) {
      return debt.debtor == settled.debtor() && debt.creditor == settled.creditor();
    });
    state_.debts.at(oldest - state_.debts.begin()).points -= settled.points();
    std::erase_if(state_.debts, [](const Debt& debt) { return debt.points <= 0; });
  }

 private:
  Army& army(const std::string& id) { return state_.armies.at(id); }
  Treaty& treaty(const std::string& id) {
    std::vector<Treaty>& all = state_.treaties;
    return all.at(std::ranges::find(all, id, &Treaty::id) - all.begin());
  }

  static Land LandFrom(const pb::Land& land) {
    return {land.terrain(), land.ground(), land.mine()};
  }

  void ChangeHands(const std::string& hex, const std::string& owner) {
    Land& land = state_.lands.at(hex);
    land.owner = owner;
    land.ever_owned = true;
  }

  void EndRetreat(const std::string& id) {
    std::erase_if(state_.retreats, [&](const Retreat& retreat) { return retreat.army == id; });
  }

  void Remove(const std::string& id) {
    state_.armies.Remove(id);
    std::erase(state_.advances, id);
    EndRetreat(id);
  }

  State& state_;
  int turn_;
};

}  // namespace

void Conquest::ApplyEvent(const pb::Event& event, int turn, State& state) {
  Applier applier(state, turn);
  Visit(event, [&](const auto& what) { applier.Apply(what); });
}

}  // namespace muster::rules::conquest

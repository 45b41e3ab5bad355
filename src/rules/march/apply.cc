// What each event does to the state.

#include <algorithm>

#include "rules/march/march.h"

namespace muster::rules::march {
namespace {

Ids IdsIn(const google::protobuf::RepeatedPtrField<std::string>& stored) {
  return {stored.begin(), stored.end()};
}

class Applier {
 public:
  explicit Applier(State& state) : state_(state) {}

  // Realms.

  void Apply(const pb::RealmFounded& founded) { state_.realms[founded.seat()] = {founded.home()}; }

  void Apply(const pb::SiteGiven& given) {
    state_.sites[given.hex()] = {given.site(), given.owner()};
  }

  static void Apply(const pb::SiteAdded&) {}

  void Apply(const pb::SiteTaken& taken) {
    state_.sites.at(taken.hex()).owner = taken.owner();
    for (Formation& formation : state_.formations) {
      if (formation.at == taken.hex()) formation.garrison = false;
    }
  }

  void Apply(const pb::RealmOut& out) {
    CutTies(out.seat());
    state_.realms.at(out.seat()).out = true;
    for (auto& [seat, realm] : state_.realms) realm.consents.erase(out.seat());
    for (auto& [hex, site] : state_.sites) {
      if (site.owner == out.seat()) site.owner.clear();
    }
  }

  void Apply(const pb::AllianceOffered& offered) {
    state_.realms.at(offered.seat()).consents.insert(offered.with());
  }

  void Apply(const pb::AllianceMade& made) {
    for (const std::string& seat : made.seats()) {
      Realm& realm = state_.realms.at(seat);
      for (const std::string& ally : made.seats()) {
        realm.consents.erase(ally);
        if (ally != seat) realm.allies.insert(ally);
      }
    }
  }

  void Apply(const pb::AllianceLeft& left) { CutTies(left.seat()); }

  // The turn.

  void Apply(const pb::PhaseBegan& began) {
    state_.phase = began.phase();
    state_.day = began.day();
    state_.tolls.clear();
    state_.slips.clear();
    state_.broke_through.clear();
    if (began.phase() == pb::PHASE_SCENARIOS) state_.stances.clear();
  }

  void Apply(const pb::TurnEnded&) {
    state_.phase = pb::PHASE_BETWEEN_TURNS;
    state_.day = 0;
    state_.slips.clear();
    for (Formation& formation : state_.formations) {
      formation.eaten_mp = formation.battles = formation.prepared = formation.lingered = 0;
    }
  }

  // Formations.

  void Apply(const pb::FormationFormed& formed) {
    Formation formation{.id = formed.army(),
                        .name = formed.name(),
                        .seat = formed.seat(),
                        .race = formed.race(),
                        .garrison = formed.garrison(),
                        .light_cavalry = formed.light_cavalry(),
                        .inedible = formed.inedible(),
                        .at = formed.at(),
                        .arrived = ++state_.arrivals};
    for (const pb::Leader& leader : formed.leaders()) {
      formation.leaders.push_back({leader.rank(), leader.leadership()});
    }
    if (!formed.parent().empty()) {
      const Formation& parent = Get(formed.parent());
      formation.came_from = parent.came_from;
      formation.arrived = parent.arrived;
      formation.supplied = parent.supplied;
      formation.fortified = parent.fortified;
    }
    state_.formations.Add(std::move(formation));
  }

  void Apply(const pb::Regrouped& regrouped) {
    Formation& from = Get(regrouped.army());
    Formation& into = Get(regrouped.into());
    into.race = regrouped.race();
    into.ep = std::max(into.ep, from.ep);
    into.inedible += regrouped.inedible();
    from.inedible -= regrouped.inedible();
    into.light_cavalry &= from.light_cavalry;
    into.paid = into.paying_for == from.paying_for ? std::min(into.paid, from.paid) : 0;
    if (regrouped.leader() != pb::RANK_UNSPECIFIED) {
      into.leaders.push_back(TakeLeader(from, regrouped.leader()));
    }
    if (!regrouped.whole()) return;
    into.leaders.insert(into.leaders.end(), from.leaders.begin(), from.leaders.end());
    Remove(regrouped.army());
  }

  void Apply(const pb::Garrisoned& garrisoned) { Get(garrisoned.army()).garrison = true; }
  void Apply(const pb::FormationNamed& named) { Get(named.army()).name = named.name(); }
  static void Apply(const pb::FormationAdded&) {}
  void Apply(const pb::LeaderLost& lost) { TakeLeader(Get(lost.army()), lost.rank()); }

  void Apply(const pb::LeaderAppointed& appointed) {
    Get(appointed.army())
        .leaders.push_back({appointed.leader().rank(), appointed.leader().leadership()});
  }

  void Apply(const pb::FormationDestroyed& destroyed) { Remove(destroyed.army()); }

  // Marching.

  void Apply(const pb::PlanMade& made) {
    Plan& plan = Get(made.army()).plan = {.forced = made.forced(), .press_on = made.press_on()};
    for (const pb::Step& step : made.steps()) {
      plan.steps.push_back({step.hex(), step.activity(), step.mp()});
    }
  }

  void Apply(const pb::MealOrdered& ordered) {
    Get(ordered.pick().army()).meal.push_back(Pick::From(ordered.pick()));
  }

  void Apply(const pb::Eaten& eaten) {
    Get(eaten.army()).eaten_mp = eaten.mp();
    Get(eaten.army()).meal.clear();
  }

  static void Apply(const pb::InitiativeRolled&) {}
  static void Apply(const pb::Halted&) {}

  void Apply(const pb::Moved& moved) {
    Formation& formation = Get(moved.army());
    formation.at = moved.to();
    formation.came_from = moved.gait() == pb::GAIT_PLACED ? "" : moved.from();
    formation.arrived = ++state_.arrivals;
    formation.garrison = formation.fortified = false;
    formation.prepared = formation.lingered = formation.paid = 0;
    formation.paying_for.clear();
    formation.supply_line.clear();
    if (moved.gait() == pb::GAIT_BROKE_THROUGH) state_.broke_through.push_back(moved.army());
  }

  void Apply(const pb::MarchEnded& ended) {
    Formation& formation = Get(ended.army());
    formation.ep = ended.ep();
    formation.prepared = ended.prepared();
    formation.lingered = ended.lingered();
    formation.fortified = ended.fortified();
    formation.paying_for = ended.paying_for();
    formation.paid = ended.paid();
    formation.plan = {};
  }

  void Apply(const pb::ExhaustionSet& set) { Get(set.army()).ep = set.ep(); }

  void Apply(const pb::SupplyTraced& traced) {
    for (const pb::SupplyLine& line : traced.lines()) {
      Get(line.army()).supply_line = IdsIn(line.hexes());
      Get(line.army()).supplied = !line.hexes().empty();
    }
  }

  // Battles.

  void Apply(const pb::Overran& overran) {
    for (const pb::Toll& toll : overran.tolls()) {
      state_.tolls.push_back({overran.hex(), toll.seat(), toll.points()});
    }
    state_.tolls_due = DueOf(overran);
  }

  void Apply(const pb::DeadlineMoved& moved) { state_.tolls_due = DueOf(moved); }

  void Apply(const pb::TollListed& listed) {
    const Formation& formation = Get(listed.pick().army());
    for (Toll& toll : state_.tolls) {
      if (toll.hex != formation.at || toll.seat != formation.seat) continue;
      toll.picks.push_back(Pick::From(listed.pick()));
    }
  }

  void Apply(const pb::TollPaid& paid) {
    Formation& formation = Get(paid.army());
    ++formation.tolls_paid;
    for (Toll& toll : state_.tolls) {
      if (toll.hex == formation.at && toll.seat == formation.seat) toll.points -= paid.chosen();
    }
    std::erase_if(state_.tolls, [](const Toll& toll) { return toll.points <= 0; });
  }

  void Apply(const pb::Fought& fought) {
    for (const std::string& army : fought.armies()) ++Get(army).battles;
    for (const std::string& army : fought.tired()) ++Get(army).ep;
  }

  void Apply(const pb::StanceTaken& taken) {
    state_.stances.push_back({taken.hex(), taken.seat(), taken.stance(), taken.with()});
  }

  void Apply(const pb::ScenarioSet& set) {
    Engagement& engagement = state_.engagements[set.battle()];
    engagement.day = set.day();
    engagement.scenario = set.scenario();
    engagement.principals = IdsIn(set.principals());
    engagement.ready = IdsIn(set.ready());
    engagement.walls = set.walls();
    const pb::AmbushTest& test = set.ambush();
    engagement.ambush = {test.army(), test.leadership(), {}, test.roll(), test.passed()};
    for (const pb::Modifier& modifier : test.modifiers()) {
      engagement.ambush.modifiers.emplace_back(modifier.cause(), modifier.amount());
    }
  }

  void Apply(const pb::ReinforcementTested& tested) {
    Engagement& engagement = state_.engagements.at(tested.battle());
    engagement.last_tested[tested.seat()] = tested.game_turn();
    if (tested.arrived()) engagement.flanking[tested.army()] = tested.game_turn();
  }

  void Apply(const pb::Dispatched& sent) { SewersOf(sent).points += sent.points(); }

  void Apply(const pb::DispatchListed& listed) {
    SewersOf(listed).picks.push_back(Pick::From(listed.pick()));
  }

  void Apply(const pb::SewersTested& tested) {
    SewersOf(tested).game_turn = tested.game_turn();
    SewersOf(tested).emergence = tested.emergence();
  }

  static void Apply(const pb::Drowned&) {}

  void Apply(const pb::DayFought& fought) {
    state_.engagements.erase(fought.battle());
    state_.aftermaths[fought.hex()] = {IdsIn(fought.repulsed()), IdsIn(fought.through())};
  }

  void Apply(const pb::SlipsAsked& asked) {
    state_.aftermaths.clear();
    state_.arrivals_at_slips = state_.arrivals;
    state_.broke_through.clear();
    state_.slips.clear();
    for (const pb::Slip& slip : asked.slips()) {
      state_.slips.push_back(
          {slip.hex(), slip.seat(), IdsIn(slip.exits()), slip.must(), slip.through()});
    }
  }

 private:
  Formation& Get(const std::string& id) { return state_.formations.at(id); }

  template <typename Event>
  SewerForce& SewersOf(const Event& event) {
    return state_.engagements.at(event.battle()).sewers[event.seat()];
  }

  static Leader TakeLeader(Formation& formation, pb::Rank rank) {
    const auto found = std::ranges::find(formation.leaders, rank, &Leader::rank);
    const Leader leader = formation.leaders.at(found - formation.leaders.begin());
    formation.leaders.erase(found);
    return leader;
  }

  void CutTies(const std::string& seat) {
    Realm& own = state_.realms.at(seat);
    own.allies.clear();
    own.consents.clear();
    for (auto& [other, realm] : state_.realms) realm.allies.erase(seat);
  }

  void Remove(const std::string& id) {
    state_.formations.Remove(id);
    std::erase(state_.broke_through, id);
  }

  State& state_;
};

}  // namespace

void March::ApplyEvent(const pb::Event& event, int /*turn*/, State& state) {
  Applier applier(state);
  Visit(event, [&](const auto& what) { applier.Apply(what); });
}

}  // namespace muster::rules::march

// What each event does to the state.

#include "rules/storm/storm.h"

namespace muster::rules::storm {
namespace {

class Applier {
 public:
  Applier(State& state, int turn) : state_(state), turn_(turn) {}

  void Apply(const pb::Deployed& deployed) {
    for (const pb::Holding& holding : deployed.territories()) {
      state_.territories[holding.territory()] = {holding.owner(), holding.defence()};
    }
  }

  void Apply(const pb::ArmyMustered& mustered) {
    state_.armies.Add({.id = mustered.army(), .seat = mustered.seat(), .at = mustered.at()});
    state_.sides.try_emplace(mustered.seat());
  }

  void Apply(const pb::SizeProposed& size) { side(size.seat()).size_proposed = size.points(); }

  void Apply(const pb::SizeAgreed& size) {
    state_.size_agreed = size.points();
    for (auto& [seat, side] : state_.sides) side.size_proposed = 0;
  }

  void Apply(const pb::CpGranted& granted) {
    side(granted.seat()) = {.forced_moves = side(granted.seat()).forced_moves_next_turn};
  }

  void Apply(const pb::FreeRebuildRolled&) {}
  void Apply(const pb::InitiativeRolled& rolled) { state_.go = rolled.first(); }
  void Apply(const pb::Rebuilt& rebuilt) { SetStatus(army(rebuilt.army()), pb::STATUS_FIT); }
  void Apply(const pb::PhaseBegan& began) { state_.phase = began.phase(); }

  void Apply(const pb::CpSpent& spent) {
    const Work work = WorkOf(spent);
    state_.works[work] = spent.paid();
    if (spent.paid() >= spent.cost()) state_.works.erase(work);
    if (spent.ends_go()) EndGo(spent.seat(), /*passes=*/0);
  }

  void Apply(const pb::Passed& passed) { EndGo(passed.seat(), state_.passes + 1); }

  void Apply(const pb::FreeMoveRolled& rolled) {
    army(rolled.army()).free_moves_tried.insert(rolled.territory());
  }

  void Apply(const pb::MoveRolled& rolled) {
    Army& mover = army(rolled.army());
    ++mover.tries;
    if (!rolled.arrived()) return;
    Relocate(mover, rolled.to(), rolled.from());
    mover.halted = rolled.halted();
    state_.passes = 0;
  }

  void Apply(const pb::TerritoryTaken& taken) {
    ChangeHands(taken.territory(), {taken.seat(), taken.defence(), turn_});
  }

  void Apply(const pb::Fortified& done) { territory(done.territory()).defence = done.defence(); }
  void Apply(const pb::RoadBuilt& road) { ++state_.roads[RouteKey(road.from(), road.to())]; }

  void Apply(const pb::SpyRolled& rolled) {
    Faction& own = side(rolled.seat());
    Faction& enemy = side(state_.EnemyOf(rolled.seat()));
    ++own.spies;
    if (rolled.outcome() == pb::ESPIONAGE_CAUGHT) ++enemy.cp_next_turn;
    if (rolled.outcome() == pb::ESPIONAGE_SABOTAGE) --enemy.cp_next_turn;
    if (rolled.outcome() == pb::ESPIONAGE_FORCED_MOVE) ++own.forced_moves_next_turn;
    if (rolled.outcome() == pb::ESPIONAGE_ASSASSINATION) ++own.heroes_to_name;
  }

  void Apply(const pb::HeroNamed& named) {
    --side(named.seat()).heroes_to_name;
    side(state_.EnemyOf(named.seat())).absent_heroes.push_back(named.hero());
  }

  void Apply(const pb::MoveForced& forced) { --side(forced.seat()).forced_moves; }
  void Apply(const pb::ForcedMoveLapsed& lapsed) { --side(lapsed.seat()).forced_moves; }

  void Apply(const pb::AllyFielded& fielded) {
    side(fielded.seat()).ally = fielded.ally();
    side(fielded.seat()).ally_battle = fielded.battle();
  }

  void Apply(const pb::RetreatOrdered& ordered) {
    Army& loser = army(ordered.army());
    if (ordered.defeated() && loser.fit()) SetStatus(loser, pb::STATUS_DEFEATED);
    state_.retreats.push_back({loser.id, ordered.battle(), !ordered.defeated()});
  }

  void Apply(const pb::Retreated& retreated) {
    Army& loser = army(retreated.army());
    for (const pb::Leg& leg : retreated.legs()) Relocate(loser, leg.to(), std::string(loser.at));
    loser.retreated = true;
    SetStatus(loser, retreated.status());
  }

  void Apply(const pb::ArmyDestroyed& destroyed) {
    Army& lost = army(destroyed.army());
    Relocate(lost, "", "");
    lost = {.id = lost.id, .seat = lost.seat, .status = pb::STATUS_DESTROYED};
  }

  void Apply(const pb::CpExpired&) {}

  void Apply(const pb::TurnEnded&) {
    state_.phase = pb::PHASE_BETWEEN_TURNS;
    state_.go.clear();
    state_.goes = 0;
    state_.passes = 0;
    for (auto& [seat, side] : state_.sides) {
      side = {.cp_next_turn = side.cp_next_turn,
              .forced_moves_next_turn = side.forced_moves_next_turn};
    }
    for (Army& army : state_.armies) {
      army.tries = 0;
      army.halted = false;
      army.free_moves_tried.clear();
    }
  }

  void Apply(const pb::OwnerSet& set) {
    ChangeHands(set.territory(), {set.owner(), territory(set.territory()).defence});
  }

  void Apply(const pb::DefenceSet& set) { territory(set.territory()).defence = set.defence(); }
  void Apply(const pb::PositionSet& set) { Relocate(army(set.army()), set.at(), ""); }
  void Apply(const pb::StatusSet& set) { SetStatus(army(set.army()), set.status()); }

 private:
  Faction& side(const std::string& seat) { return state_.sides.at(seat); }
  Territory& territory(const std::string& id) { return state_.territories.at(id); }
  Army& army(const std::string& id) { return state_.armies.at(id); }

  void EndGo(const std::string& seat, int passes) {
    state_.go = state_.EnemyOf(seat);
    ++state_.goes;
    state_.passes = passes;
  }

  void ChangeHands(const std::string& id, Territory now) {
    territory(id) = std::move(now);
    std::erase_if(state_.works, [&](const auto& work) { return work.first.territory == id; });
  }

  void AbandonCapture(const Army& army) {
    std::erase_if(state_.works, [&](const auto& work) { return work.first.army == army.id; });
  }

  void SetStatus(Army& army, pb::Status status) {
    army.status = status;
    if (!army.fit()) AbandonCapture(army);
  }

  void Relocate(Army& army, const std::string& to, const std::string& came_from) {
    const std::string left = std::exchange(army.at, to);
    army.came_from = came_from;
    army.arrived_in = turn_;
    army.retreated = army.halted = false;
    AbandonCapture(army);
    std::erase_if(state_.retreats, [&](const Retreat& owed) { return owed.army == army.id; });

    if (!HoldsBothSides(left)) {
      std::erase_if(state_.contests, [&](const Contest& over) { return over.territory == left; });
    }
    if (HoldsBothSides(to) && std::ranges::count(state_.contests, to, &Contest::territory) == 0) {
      state_.contests.push_back({to, army.seat});
    }
  }

  bool HoldsBothSides(const std::string& territory) const {
    std::set<std::string> seats;
    for (const Army& army : state_.armies) {
      if (army.at == territory) seats.insert(army.seat);
    }
    return !territory.empty() && seats.size() > 1;
  }

  State& state_;
  int turn_;
};

}  // namespace

void Storm::ApplyEvent(const pb::Event& event, int turn, State& state) {
  Applier applier(state, turn);
  Visit(event, [&](const auto& what) { applier.Apply(what); });
}

}  // namespace muster::rules::storm

// The turn: sealed plans, alliances, movement, days of battle until no enemies share a hex, and
// then supply and the fall of castles.

#include "rules/kit/battles/battles.h"
#include "rules/kit/next_turn.h"
#include "rules/kit/orders/orders.h"
#include "rules/march/sections.h"

namespace muster::rules::march {
namespace {

void BeginPhase(Play& play, pb::Phase phase, int day) {
  pb::PhaseBegan began;
  began.set_phase(phase);
  began.set_day(day);
  play.Announce(began);
}

void BeginTurn(Play& play, const pb::BeginTurn&) {
  play.BeginTurn();
  BeginPhase(play, pb::PHASE_PLANS, 0);
  orders::Orders::In(play).Ask(play, orders::pb::STEP_TURN, Board(play).Seats());
}

void EndTurn(Play& play) {
  TakeSites(play);
  TraceSupply(play);
  play.Announce(pb::TurnEnded());
  CheckVictory(play);
}

// Returns false if there is nothing left to fight, and so the turn is over.
bool BeginNextDay(Play& play) {
  const Board board(play);
  const bool carried_here = board.state().day == 0 && !battles::Battles::In(play).open().empty();
  if (board.HexesToFightFor().empty() && !carried_here) {
    EndTurn(play);
    return false;
  }
  play.Reveal();  // Of who is tired, fortified or in ambush.
  BeginPhase(play, pb::PHASE_OVERRUNS, board.state().day + 1);
  MakeOverruns(play);
  return true;
}

// Returns false if somebody must act first.
bool TakeNextStep(Play& play) {
  const Board board(play);
  const int day = board.state().day;
  switch (board.state().phase) {
    case pb::PHASE_PLANS:
      MakeAlliances(play);
      EatMeals(play);
      PlayOutPlans(play);
      return BeginNextDay(play);
    case pb::PHASE_OVERRUNS:
      play.Reveal();
      BeginPhase(play, pb::PHASE_SCENARIOS, day);
      orders::Orders::In(play).Ask(play, orders::pb::STEP_CHOICE,
                                   SeatsWithAChoiceOfScenario(board));
      return true;
    case pb::PHASE_SCENARIOS:
      BeginPhase(play, pb::PHASE_BATTLES, day);
      OpenBattles(play);
      return true;
    case pb::PHASE_BATTLES:
      if (SettleADecidedBattle(play)) return true;
      if (AwaitsABattle(board)) return false;
      BeginPhase(play, pb::PHASE_WITHDRAWALS, day);
      AskWhoWithdraws(play);
      return true;
    case pb::PHASE_WITHDRAWALS:
      DriveOffTheRepulsed(play);
      return AskThoseBrokenInUpon(play) || BeginNextDay(play);
    default:
      return false;
  }
}

}  // namespace

std::vector<Verb> TurnVerbs() {
  return {VerbOf<pb::BeginTurn>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                                .open = CheckBetweenTurns,
                                .answers = NextTurn<CheckBetweenTurns>,
                                .perform = BeginTurn}};
}

absl::Status CheckBetweenTurns(const Scene& scene) {
  if (Board(scene).state().phase == pb::PHASE_BETWEEN_TURNS) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "turn ", scene.turn(), " is not over")
      .Rule(kTurnRule)
      .Try("muster status");
}

absl::Status CheckPhase(const Scene& scene, pb::Phase phase, const char* when, const char* rule) {
  if (Board(scene).state().phase == phase) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "that is done ", when).Rule(rule).Try("muster status");
}

absl::Status CheckPlayed(bool on, const char* section) {
  if (on) return absl::OkStatus();
  return Refuse("SECTION_OFF", "this campaign has ", section, ".on set to false")
      .Try("muster settings");
}

void March::CarryOn(Play& play) const {
  const orders::Orders& orders = orders::Orders::In(play);
  do {
    DestroySpentFormations(play);
    if (play.ended() || !orders.OpenIfReady(play) || AwaitsChoice()) return;
  } while (TakeNextStep(play));
}

bool March::AwaitsChoice() const {
  return std::ranges::any_of(state().tolls, [&](const Toll& toll) {
    return std::ranges::any_of(state().formations, [&](const Formation& payer) {
      return payer.at == toll.hex && payer.seat == toll.seat;
    });
  });
}

void March::ChooseForTheSilent(Play& play) const { PayTollsOutright(play); }

}  // namespace muster::rules::march

// The turn: income, sealed orders, moves, withdrawals and calls to arms, battles, and the end.

#include "rules/conquest/sections.h"
#include "rules/kit/next_turn.h"
#include "rules/kit/orders/orders.h"

namespace muster::rules::conquest {
namespace {

absl::Status CheckBetweenTurns(const Scene& scene) {
  if (Board(scene).state().phase == pb::PHASE_BETWEEN_TURNS) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "turn ", scene.turn(), " is not over")
      .Rule(kTurnRule)
      .Try("muster status");
}

void BeginTurn(Play& play, const pb::BeginTurn&) {
  play.BeginTurn();
  PayDebts(play);
  BeginPhase(play, pb::PHASE_ORDERS);
  orders::Orders::In(play).Ask(play, orders::pb::STEP_TURN, Board(play).Countries());
}

void EndTurn(Play& play) {
  TakeHexes(play);
  ExpireTreaties(play);
  RemoveBeatenCountries(play);
  play.Announce(pb::TurnEnded());
  CheckLastStanding(play);
  CheckTurnLimit(play);
}

// Clears away whatever has been left with nothing.
void TidyUp(Play& play) {
  DestroySpentArmies(play);
  MakeRetreats(play, /*silent=*/false);
  HoldGround(play, /*silent=*/false);
  LapseAbandonedGifts(play);
  RemoveBeatenCountries(play);
  CheckLastStanding(play);
}

// Returns false if somebody must act first.
bool TakeNextStep(Play& play) {
  const Board board(play);
  switch (board.state().phase) {
    case pb::PHASE_ORDERS:
      MakeMoves(play);
      AskForAnswers(play, pb::PHASE_WITHDRAWALS);
      return true;
    case pb::PHASE_WITHDRAWALS:
      BeginPhase(play, pb::PHASE_BATTLES);
      OpenBattles(play);
      return true;
    case pb::PHASE_BATTLES:
      if (SettleADecidedBattle(play)) return true;
      if (AwaitsABattle(board)) return false;
      AskForAnswers(play, pb::PHASE_CALLS_TO_ARMS);
      return true;
    case pb::PHASE_CALLS_TO_ARMS:
      EndTurn(play);
      return false;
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

void BeginPhase(Play& play, pb::Phase phase, const std::vector<std::string>& calls) {
  pb::PhaseBegan began;
  began.set_phase(phase);
  began.mutable_calls()->Assign(calls.begin(), calls.end());
  play.Announce(began);
}

absl::Status CheckBeforeMoves(const Scene& scene) {
  const pb::Phase phase = Board(scene).state().phase;
  if (phase == pb::PHASE_BETWEEN_TURNS || phase == pb::PHASE_ORDERS) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "that is done between turns, or while orders are being given")
      .Rule(kTurnRule)
      .Try("muster status");
}

void Conquest::CarryOn(Play& play) const {
  const orders::Orders& orders = orders::Orders::In(play);
  do {
    TidyUp(play);
    if (play.ended() || !orders.OpenIfReady(play)) return;
    TidyUp(play);
    if (play.ended() || AwaitsChoice()) return;
  } while (TakeNextStep(play));
}

bool Conquest::AwaitsChoice() const {
  return !state().retreats.empty() || !state().advances.empty();
}

void Conquest::ChooseForTheSilent(Play& play) const {
  if (state().retreats.empty()) return HoldGround(play, /*silent=*/true);
  MakeRetreats(play, /*silent=*/true);
}

}  // namespace muster::rules::conquest

// The turn: income, sealed orders, moves, withdrawals and calls to arms, battles, and the end.

#include "rules/conquest/rules.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/next_turn.h"

namespace muster::rules::conquest {
namespace {

absl::Status CheckBetweenTurns(const GameView& game) {
  if (Board(game).state().phase == pb::PHASE_BETWEEN_TURNS) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "turn ", game.turn(), " is not over")
      .Rule(kTurnRule)
      .Try("muster status");
}

void BeginTurn(GameUpdate& update, const pb::BeginTurn&) {
  update.BeginTurn();
  PayDebts(update);
  BeginPhase(update, pb::PHASE_ORDERS);
  orders::Orders::In(update).Ask(update, orders::pb::STEP_TURN, Board(update).Countries());
}

void EndTurn(GameUpdate& update) {
  TakeHexes(update);
  ExpireTreaties(update);
  RemoveBeatenCountries(update);
  update.EmitPublic(pb::TurnEnded());
  CheckLastStanding(update);
  CheckTurnLimit(update);
}

// Clears away whatever has been left with nothing.
void TidyUp(GameUpdate& update) {
  DestroySpentArmies(update);
  MakeRetreats(update, /*silent=*/false);
  HoldGround(update, /*silent=*/false);
  LapseAbandonedGifts(update);
  RemoveBeatenCountries(update);
  CheckLastStanding(update);
}

// Returns false if somebody must act first.
bool TakeNextStep(GameUpdate& update) {
  const Board board(update);
  switch (board.state().phase) {
    case pb::PHASE_ORDERS:
      MakeMoves(update);
      AskForAnswers(update, pb::PHASE_WITHDRAWALS);
      return true;
    case pb::PHASE_WITHDRAWALS:
      BeginPhase(update, pb::PHASE_BATTLES);
      OpenBattles(update);
      return true;
    case pb::PHASE_BATTLES:
      if (SettleADecidedBattle(update)) return true;
      if (AwaitsABattle(board)) return false;
      AskForAnswers(update, pb::PHASE_CALLS_TO_ARMS);
      return true;
    case pb::PHASE_CALLS_TO_ARMS:
      EndTurn(update);
      return false;
    default:
      return false;
  }
}

}  // namespace

std::vector<Verb> TurnVerbs() {
  return {VerbOf<pb::BeginTurn>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                                .available = CheckBetweenTurns,
                                .answers = NextTurn<CheckBetweenTurns>,
                                .perform = BeginTurn}};
}

void BeginPhase(GameUpdate& update, pb::Phase phase, const std::vector<std::string>& calls) {
  pb::PhaseBegan began;
  began.set_phase(phase);
  began.mutable_calls()->Assign(calls.begin(), calls.end());
  update.EmitPublic(began);
}

absl::Status CheckBeforeMoves(const GameView& game) {
  const pb::Phase phase = Board(game).state().phase;
  if (phase == pb::PHASE_BETWEEN_TURNS || phase == pb::PHASE_ORDERS) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "that is done between turns, or while orders are being given")
      .Rule(kTurnRule)
      .Try("muster status");
}

void Conquest::RunAutomaticSteps(GameUpdate& update) const {
  const orders::Orders& orders = orders::Orders::In(update);
  do {
    TidyUp(update);
    if (update.ended() || !orders.OpenIfReady(update)) return;
    TidyUp(update);
    if (update.ended() || AwaitsChoice()) return;
  } while (TakeNextStep(update));
}

bool Conquest::AwaitsChoice() const {
  return !state().retreats.empty() || !state().advances.empty();
}

void Conquest::ApplyDefaultChoices(GameUpdate& update) const {
  if (state().retreats.empty()) return HoldGround(update, /*silent=*/true);
  MakeRetreats(update, /*silent=*/true);
}

}  // namespace muster::rules::conquest

// The turn: income, sealed orders, moves, withdrawals and calls to arms, battles, and the end.

#include "rules/conquest/rules.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/turns/phases.h"

namespace muster::rules::conquest {
namespace {

void AskForOrders(GameUpdate& update) {
  PayDebts(update);
  BeginPhase(update, pb::PHASE_ORDERS);
  orders::Orders::In(update).Ask(update, orders::pb::STEP_TURN, SeatsInPlay(update));
}

void MoveAndAskForWithdrawals(GameUpdate& update) {
  MakeMoves(update);
  AskForAnswers(update, pb::PHASE_WITHDRAWALS);
}

void BeginBattles(GameUpdate& update) {
  BeginPhase(update, pb::PHASE_BATTLES);
  OpenBattles(update);
}

Progress SettleBattles(GameUpdate& update) {
  if (SettleADecidedBattle(update)) return Progress::kMoreToDo;
  return AwaitsABattle(Board(update)) ? Progress::kWaiting : Progress::kDone;
}

void AskForCallsToArms(GameUpdate& update) { AskForAnswers(update, pb::PHASE_CALLS_TO_ARMS); }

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

bool OpenOrdersIfReady(GameUpdate& update) {
  TidyUp(update);
  if (update.ended() || !orders::Orders::In(update).OpenIfReady(update)) return false;
  TidyUp(update);
  return !update.ended() && !Board(update).system().AwaitsChoice();
}

constexpr PhaseRule kPhases[] = {
    {pb::PHASE_ORDERS, AskForOrders},
    {pb::PHASE_WITHDRAWALS, MoveAndAskForWithdrawals},
    {pb::PHASE_BATTLES, BeginBattles, SettleBattles},
    {pb::PHASE_CALLS_TO_ARMS, AskForCallsToArms},
    {pb::PHASE_BETWEEN_TURNS, EndTurn},
};
constexpr TurnSequence kTurn = {kPhases, CurrentPhase<Conquest>, OpenOrdersIfReady, kTurnRule};

absl::Status CheckBetweenTurns(const GameView& game) { return kTurn.CheckBetweenTurns(game); }

}  // namespace

std::vector<Verb> TurnVerbs() { return {BeginTurnVerb<pb::BeginTurn, kTurn, CheckBetweenTurns>()}; }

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
      .TryTyping("muster status");
}

void Conquest::RunAutomaticSteps(GameUpdate& update) const { kTurn.Run(update); }

bool Conquest::AwaitsChoice() const {
  return !state().retreats.empty() || !state().advances.empty();
}

void Conquest::MoveDeadline(GameUpdate& update, absl::Time due) const {
  update.EmitPublic(WithDue(pb::DeadlineMoved(), due));
}

void Conquest::ApplyDefaultChoices(GameUpdate& update) const {
  if (state().retreats.empty()) return HoldGround(update, /*silent=*/true);
  MakeRetreats(update, /*silent=*/true);
}

}  // namespace muster::rules::conquest

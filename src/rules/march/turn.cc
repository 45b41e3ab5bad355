// The turn: sealed plans, alliances, movement, days of battle until no enemies share a hex, and
// then supply and the fall of castles.

#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/turns/phases.h"
#include "rules/march/rules.h"
#include "text/labels.h"

namespace muster::rules::march {
namespace {

void BeginPhase(GameUpdate& update, pb::Phase phase, int day) {
  update.EmitPublic(Make<pb::PhaseBegan>({.phase = phase, .day = day}));
}

void AskForPlans(GameUpdate& update) {
  BeginPhase(update, pb::PHASE_PLANS, 0);
  orders::Orders::In(update).Ask(update, orders::pb::STEP_TURN, Board(update).Seats());
}

Progress CarryOutPlans(GameUpdate& update) {
  MakeAlliances(update);
  EatMeals(update);
  PlayOutPlans(update);
  return Progress::kDone;
}

// Another day of battle, or else the end of the turn.
int NextDayIfAny(const GameView& game) {
  const Board board(game);
  const bool carried_here = board.state().day == 0 && !battles::Battles::In(game).open().empty();
  return carried_here || !board.HexesToFightFor().empty() ? pb::PHASE_OVERRUNS
                                                          : pb::PHASE_BETWEEN_TURNS;
}

void BeginDay(GameUpdate& update) {
  update.Reveal();  // Of who is tired, fortified or in ambush.
  BeginPhase(update, pb::PHASE_OVERRUNS, Board(update).state().day + 1);
  MakeOverruns(update);
}

void AskForScenarios(GameUpdate& update) {
  const Board board(update);
  update.Reveal();
  BeginPhase(update, pb::PHASE_SCENARIOS, board.state().day);
  orders::Orders::In(update).Ask(update, orders::pb::STEP_CHOICE,
                                 SeatsWithAChoiceOfScenario(board));
}

void BeginBattles(GameUpdate& update) {
  BeginPhase(update, pb::PHASE_BATTLES, Board(update).state().day);
  OpenBattles(update);
}

Progress SettleBattles(GameUpdate& update) {
  if (SettleADecidedBattle(update)) return Progress::kMoreToDo;
  return AwaitsABattle(Board(update)) ? Progress::kWaiting : Progress::kDone;
}

void BeginWithdrawals(GameUpdate& update) {
  BeginPhase(update, pb::PHASE_WITHDRAWALS, Board(update).state().day);
  AskWhoWithdraws(update);
}

Progress FinishWithdrawals(GameUpdate& update) {
  DriveOffTheRepulsed(update);
  return AskThoseBrokenInUpon(update) ? Progress::kMoreToDo : Progress::kDone;
}

void EndTurn(GameUpdate& update) {
  TakeSites(update);
  TraceSupply(update);
  update.EmitPublic(pb::TurnEnded());
  CheckVictory(update);
}

bool OpenOrdersIfReady(GameUpdate& update) {
  DestroySpentFormations(update);
  return !update.ended() && orders::Orders::In(update).OpenIfReady(update) &&
         !Board(update).system().AwaitsChoice();
}

constexpr PhaseRule kPhases[] = {
    {pb::PHASE_PLANS, AskForPlans, CarryOutPlans, NextDayIfAny},
    {pb::PHASE_OVERRUNS, BeginDay},
    {pb::PHASE_SCENARIOS, AskForScenarios},
    {pb::PHASE_BATTLES, BeginBattles, SettleBattles},
    {pb::PHASE_WITHDRAWALS, BeginWithdrawals, FinishWithdrawals, NextDayIfAny},
    {pb::PHASE_BETWEEN_TURNS, EndTurn},
};
constexpr TurnSequence kTurn = {kPhases, CurrentPhase<March>, OpenOrdersIfReady, kTurnRule};

}  // namespace

std::vector<Verb> TurnVerbs() { return {BeginTurnVerb<pb::BeginTurn, kTurn, CheckBetweenTurns>()}; }

absl::Status CheckBetweenTurns(const GameView& game) { return kTurn.CheckBetweenTurns(game); }

absl::Status CheckPhase(const GameView& game, pb::Phase phase, const char* when, const char* rule) {
  if (Board(game).state().phase == phase) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "that is done ", when).Rule(rule).TryTyping("muster status");
}

absl::Status CheckPlayed(bool on, const char* section) {
  if (on) return absl::OkStatus();
  return Refuse("SECTION_OFF", "this campaign is played without the rules for ",
                QuotedField(section))
      .TryTyping("muster settings");
}

void March::RunAutomaticSteps(GameUpdate& update) const { kTurn.Run(update); }

bool March::AwaitsChoice() const {
  return std::ranges::any_of(state().tolls, [&](const Toll& toll) {
    return std::ranges::any_of(state().formations, [&](const Formation& payer) {
      return payer.at == toll.hex && payer.seat == toll.seat;
    });
  });
}

void March::MoveDeadline(GameUpdate& update, absl::Time due) const {
  update.EmitPublic(WithDue(pb::DeadlineMoved(), due));
}

void March::ApplyDefaultChoices(GameUpdate& update) const { PayTollsOutright(update); }

}  // namespace muster::rules::march

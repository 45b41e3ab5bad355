// The turn: sealed plans, alliances, movement, days of battle until no enemies share a hex, and
// then supply and the fall of castles.

#include "rules/kit/battles/battles.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/next_turn.h"
#include "rules/march/rules.h"

namespace muster::rules::march {
namespace {

void BeginPhase(GameUpdate& update, pb::Phase phase, int day) {
  pb::PhaseBegan began;
  began.set_phase(phase);
  began.set_day(day);
  update.EmitPublic(began);
}

void BeginTurn(GameUpdate& update, const pb::BeginTurn&) {
  update.BeginTurn();
  BeginPhase(update, pb::PHASE_PLANS, 0);
  orders::Orders::In(update).Ask(update, orders::pb::STEP_TURN, Board(update).Seats());
}

void EndTurn(GameUpdate& update) {
  TakeSites(update);
  TraceSupply(update);
  update.EmitPublic(pb::TurnEnded());
  CheckVictory(update);
}

// Returns false if there is nothing left to fight, and so the turn is over.
bool BeginNextDay(GameUpdate& update) {
  const Board board(update);
  const bool carried_here = board.state().day == 0 && !battles::Battles::In(update).open().empty();
  if (board.HexesToFightFor().empty() && !carried_here) {
    EndTurn(update);
    return false;
  }
  update.Reveal();  // Of who is tired, fortified or in ambush.
  BeginPhase(update, pb::PHASE_OVERRUNS, board.state().day + 1);
  MakeOverruns(update);
  return true;
}

// Returns false if somebody must act first.
bool TakeNextStep(GameUpdate& update) {
  const Board board(update);
  const int day = board.state().day;
  switch (board.state().phase) {
    case pb::PHASE_PLANS:
      MakeAlliances(update);
      EatMeals(update);
      PlayOutPlans(update);
      return BeginNextDay(update);
    case pb::PHASE_OVERRUNS:
      update.Reveal();
      BeginPhase(update, pb::PHASE_SCENARIOS, day);
      orders::Orders::In(update).Ask(update, orders::pb::STEP_CHOICE,
                                     SeatsWithAChoiceOfScenario(board));
      return true;
    case pb::PHASE_SCENARIOS:
      BeginPhase(update, pb::PHASE_BATTLES, day);
      OpenBattles(update);
      return true;
    case pb::PHASE_BATTLES:
      if (SettleADecidedBattle(update)) return true;
      if (AwaitsABattle(board)) return false;
      BeginPhase(update, pb::PHASE_WITHDRAWALS, day);
      AskWhoWithdraws(update);
      return true;
    case pb::PHASE_WITHDRAWALS:
      DriveOffTheRepulsed(update);
      return AskThoseBrokenInUpon(update) || BeginNextDay(update);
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

absl::Status CheckBetweenTurns(const GameView& game) {
  if (Board(game).state().phase == pb::PHASE_BETWEEN_TURNS) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "turn ", game.turn(), " is not over")
      .Rule(kTurnRule)
      .Try("muster status");
}

absl::Status CheckPhase(const GameView& game, pb::Phase phase, const char* when, const char* rule) {
  if (Board(game).state().phase == phase) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "that is done ", when).Rule(rule).Try("muster status");
}

absl::Status CheckPlayed(bool on, const char* section) {
  if (on) return absl::OkStatus();
  return Refuse("SECTION_OFF", "this campaign has ", section, ".on set to false")
      .Try("muster settings");
}

void March::RunAutomaticSteps(GameUpdate& update) const {
  const orders::Orders& orders = orders::Orders::In(update);
  do {
    DestroySpentFormations(update);
    if (update.ended() || !orders.OpenIfReady(update) || AwaitsChoice()) return;
  } while (TakeNextStep(update));
}

bool March::AwaitsChoice() const {
  return std::ranges::any_of(state().tolls, [&](const Toll& toll) {
    return std::ranges::any_of(state().formations, [&](const Formation& payer) {
      return payer.at == toll.hex && payer.seat == toll.seat;
    });
  });
}

void March::ApplyDefaultChoices(GameUpdate& update) const { PayTollsOutright(update); }

}  // namespace muster::rules::march

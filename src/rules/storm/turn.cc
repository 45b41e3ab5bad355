// The turn: CP and initiative, then rebuilding, spending, battles and the end.

#include "muster/limits.h"
#include "rules/kit/turns/phases.h"
#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

std::vector<const pb::Territory*> BonusTerritories(const Board& board, const std::string& seat) {
  std::vector<const pb::Territory*> territories;
  for (const pb::Territory& territory : board.rules().territories()) {
    if (territory.bonus_cp_on() > 0 && board.Serves(territory.id(), seat)) {
      territories.push_back(&territory);
    }
  }
  std::ranges::stable_sort(territories, {}, &pb::Territory::name);
  return territories;
}

void GrantCp(GameUpdate& update, const std::string& seat) {
  const Board board(update);
  auto granted =
      Make<pb::CpGranted>({.seat = seat,
                           .roll = update.Roll({1, board.rules().cp_die()}, "cp / " + seat, seat),
                           .plus = board.rules().cp_plus(),
                           .espionage = board.side(seat).cp_next_turn});
  int cp = granted.roll() + granted.plus() + granted.espionage();
  for (const pb::Territory* territory : BonusTerritories(board, seat)) {
    pb::BonusRoll& bonus = *granted.add_bonuses();
    bonus.set_territory(territory->id());
    bonus.set_roll(update.Roll(kD6, "bonus cp / " + territory->id(), seat));
    bonus.set_needed(territory->bonus_cp_on());
    if (bonus.roll() >= bonus.needed()) ++cp;
  }
  granted.set_cp(std::max(cp, 0));
  update.EmitPublic(granted, Transfer(granted.cp(), CounterAccount("income", v1::UNIT_CP),
                                      CpAccount(seat), "income"));
}

void RollInitiative(GameUpdate& update) {
  const std::vector<std::string> seats = update.Seats();
  pb::InitiativeRolled rolled;
  for (int attempt = 1; rolled.first().empty(); ++attempt) {
    rolled.clear_rolls();
    for (const std::string& seat : seats) {
      rolled.add_rolls(update.Roll(
          kD6, absl::StrCat("initiative / ", seat, " / ", Ordinal(attempt), " try"), seat));
    }
    if (rolled.rolls(0) != rolled.rolls(1)) {
      rolled.set_first(rolled.rolls(0) > rolled.rolls(1) ? seats[0] : seats[1]);
    }
  }
  update.EmitPublic(rolled);
}

void BeginPhase(GameUpdate& update, pb::Phase phase) {
  update.EmitPublic(Make<pb::PhaseBegan>({.phase = phase}));
}

void BeginRebuilding(GameUpdate& update) {
  for (const std::string& seat : update.Seats()) GrantCp(update, seat);
  TryFreeRebuilds(update);
  RollInitiative(update);
  BeginPhase(update, pb::PHASE_REBUILDING);
}

void BeginSpending(GameUpdate& update) { BeginPhase(update, pb::PHASE_SPENDING); }
void BeginBattles(GameUpdate& update) { BeginPhase(update, pb::PHASE_BATTLES); }

absl::Status CheckBetweenTurns(const GameView& game) {
  return CheckPhase(game, pb::PHASE_BETWEEN_TURNS);
}

absl::Status CheckSize(const GameView&, const pb::AgreeSize& size) {
  return CheckRange("points", size.points(), 1, limits::kPoints);
}

void OfferSize(const GameView&, const pb::AgreeSize&, FormBuilder& form) {
  form.Range("points", 1, limits::kPoints);
}

std::optional<Question> SizeAskedFor(const GameView& game, const pb::AgreeSize&) {
  for (const auto& [seat, side] : Board(game).state().sides) {
    if (seat == game.seat() || side.size_proposed == 0) continue;
    return Question{
        absl::StrCat(game.turn(), " ", side.size_proposed),
        absl::StrCat(Possessive(game.NameOf(seat)), " offer of armies of ",
                     Count(side.size_proposed, "point"), " from turn ", game.turn() + 1)};
  }
  return std::nullopt;
}

void AgreeSize(GameUpdate& update, const pb::AgreeSize& size) {
  const Board board(update);
  if (board.side(board.EnemyOf(update.seat())).size_proposed == size.points()) {
    return update.EmitPublic(Make<pb::SizeAgreed>({.points = size.points()}));
  }
  update.EmitPublic(Make<pb::SizeProposed>({.seat = update.seat(), .points = size.points()}));
}

void ExpireCp(GameUpdate& update, const std::string& seat) {
  const auto expired = Make<pb::CpExpired>({.seat = seat, .cp = update.Balance(CpAccount(seat))});
  if (expired.cp() == 0) return;
  update.EmitPublic(expired, Transfer(expired.cp(), CpAccount(seat),
                                      CounterAccount("expiry", v1::UNIT_CP), "expiry"));
}

void EndTurn(GameUpdate& update) {
  TakeUndefendedTerritories(update);
  for (const std::string& seat : update.Seats()) ExpireCp(update, seat);
  update.EmitPublic(pb::TurnEnded());
  CheckDominion(update);
}

bool RemoveSpentArmies(GameUpdate& update) {
  DestroySpentArmies(update);
  CheckAnnihilation(update);
  return !update.ended();
}

constexpr PhaseRule kPhases[] = {
    {pb::PHASE_REBUILDING, BeginRebuilding, RebuildWhatIsCompulsory},
    {pb::PHASE_SPENDING, BeginSpending, PassForIdleSides},
    {pb::PHASE_BATTLES, BeginBattles, FightOn},
    {pb::PHASE_BETWEEN_TURNS, EndTurn},
};
constexpr TurnSequence kTurn = {kPhases, CurrentPhase<Storm>, RemoveSpentArmies};

}  // namespace

std::vector<Verb> TurnVerbs() {
  return {
      BeginTurnVerb<pb::BeginTurn, kTurn, CheckBetweenTurns>(),
      VerbOf<pb::AgreeSize>{.available = CheckBetweenTurns,
                            .check = CheckSize,
                            .offer = OfferSize,
                            .answers = SizeAskedFor,
                            .agrees = true,
                            .perform = AgreeSize},
  };
}

absl::Status CheckPhase(const GameView& game, pb::Phase phase) {
  const pb::Phase now = Board(game).state().phase;
  if (now == phase) return absl::OkStatus();
  if (now == pb::PHASE_BETWEEN_TURNS) {
    return Refuse("WRONG_PHASE", "turn ", game.turn() + 1, " has not begun")
        .Rule(kTurnRule)
        .TryTyping("muster do begin-turn");
  }
  return Refuse("WRONG_PHASE", "turn ", game.turn(), " is in its ",
                now == pb::PHASE_REBUILDING ? "rebuilding"
                : now == pb::PHASE_SPENDING ? "spending"
                                            : "battle",
                " phase")
      .Rule(kTurnRule)
      .TryTyping("muster status");
}

void Storm::RunAutomaticSteps(GameUpdate& update) const { kTurn.Run(update); }

}  // namespace muster::rules::storm

// The turn: CP and initiative, then rebuilding, spending, battles and the end.

#include "muster/limits.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/next_turn.h"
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
  pb::CpGranted granted;
  granted.set_seat(seat);
  granted.set_roll(update.Roll({1, board.rules().cp_die()}, "cp / " + seat, seat));
  granted.set_plus(board.rules().cp_plus());
  granted.set_espionage(board.side(seat).cp_next_turn);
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

void BeginTurn(GameUpdate& update, const pb::BeginTurn&) {
  update.BeginTurn();
  for (const std::string& seat : update.Seats()) GrantCp(update, seat);
  TryFreeRebuilds(update);
  RollInitiative(update);
  BeginPhase(update, pb::PHASE_REBUILDING);
}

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
    pb::SizeAgreed agreed;
    agreed.set_points(size.points());
    return update.EmitPublic(agreed);
  }
  pb::SizeProposed proposed;
  proposed.set_seat(update.seat());
  proposed.set_points(size.points());
  update.EmitPublic(proposed);
}

void ExpireCp(GameUpdate& update, const std::string& seat) {
  pb::CpExpired expired;
  expired.set_seat(seat);
  expired.set_cp(update.Balance(CpAccount(seat)));
  if (expired.cp() == 0) return;
  update.EmitPublic(expired, Transfer(expired.cp(), CpAccount(seat),
                                      CounterAccount("expiry", v1::UNIT_CP), "expiry"));
}

}  // namespace

std::vector<Verb> TurnVerbs() {
  return {
      VerbOf<pb::BeginTurn>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                            .available = CheckBetweenTurns,
                            .answers = NextTurn<CheckBetweenTurns>,
                            .perform = BeginTurn},
      VerbOf<pb::AgreeSize>{.available = CheckBetweenTurns,
                            .check = CheckSize,
                            .offer = OfferSize,
                            .answers = SizeAskedFor,
                            .perform = AgreeSize},
  };
}

absl::Status CheckPhase(const GameView& game, pb::Phase phase) {
  const pb::Phase now = Board(game).state().phase;
  if (now == phase) return absl::OkStatus();
  if (now == pb::PHASE_BETWEEN_TURNS) {
    return Refuse("WRONG_PHASE", "turn ", game.turn() + 1, " has not begun")
        .Rule(kTurnRule)
        .Try("muster do begin-turn");
  }
  return Refuse("WRONG_PHASE", "turn ", game.turn(), " is in its ",
                now == pb::PHASE_REBUILDING ? "rebuilding"
                : now == pb::PHASE_SPENDING ? "spending"
                                            : "battle",
                " phase")
      .Rule(kTurnRule)
      .Try("muster status");
}

void BeginPhase(GameUpdate& update, pb::Phase phase) {
  pb::PhaseBegan began;
  began.set_phase(phase);
  update.EmitPublic(began);
}

void Storm::RunAutomaticSteps(GameUpdate& update) const {
  DestroySpentArmies(update);
  CheckAnnihilation(update);
  if (update.ended()) return;
  if (state().phase == pb::PHASE_REBUILDING) RebuildWhatIsCompulsory(update);
  if (state().phase == pb::PHASE_SPENDING) PassForIdleSides(update);
  if (state().phase == pb::PHASE_BATTLES) FightOn(update);
}

void EndTurn(GameUpdate& update) {
  TakeUndefendedTerritories(update);
  for (const std::string& seat : update.Seats()) ExpireCp(update, seat);
  update.EmitPublic(pb::TurnEnded());
  CheckDominion(update);
}

}  // namespace muster::rules::storm

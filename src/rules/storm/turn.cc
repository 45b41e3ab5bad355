// The turn: CP and initiative, then rebuilding, spending, battles and the end.

#include "base/words.h"
#include "muster/limits.h"
#include "rules/kit/checks.h"
#include "rules/kit/next_turn.h"
#include "rules/storm/sections.h"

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

void GrantCp(Play& play, const std::string& seat) {
  const Board board(play);
  pb::CpGranted granted;
  granted.set_seat(seat);
  granted.set_roll(play.Roll({1, board.rules().cp_die()}, "cp / " + seat, seat));
  granted.set_plus(board.rules().cp_plus());
  granted.set_espionage(board.side(seat).cp_next_turn);
  int cp = granted.roll() + granted.plus() + granted.espionage();
  for (const pb::Territory* territory : BonusTerritories(board, seat)) {
    pb::BonusRoll& bonus = *granted.add_bonuses();
    bonus.set_territory(territory->id());
    bonus.set_roll(play.Roll(kD6, "bonus cp / " + territory->id(), seat));
    bonus.set_needed(territory->bonus_cp_on());
    if (bonus.roll() >= bonus.needed()) ++cp;
  }
  granted.set_cp(std::max(cp, 0));
  play.Announce(granted,
                Transfer(granted.cp(), Counter("income", v1::UNIT_CP), CpOf(seat), "income"));
}

void RollInitiative(Play& play) {
  const std::vector<std::string> seats = play.Seats();
  pb::InitiativeRolled rolled;
  for (int attempt = 1; rolled.first().empty(); ++attempt) {
    rolled.clear_rolls();
    for (const std::string& seat : seats) {
      rolled.add_rolls(play.Roll(
          kD6, absl::StrCat("initiative / ", seat, " / ", Ordinal(attempt), " try"), seat));
    }
    if (rolled.rolls(0) != rolled.rolls(1)) {
      rolled.set_first(rolled.rolls(0) > rolled.rolls(1) ? seats[0] : seats[1]);
    }
  }
  play.Announce(rolled);
}

void BeginTurn(Play& play, const pb::BeginTurn&) {
  play.BeginTurn();
  for (const std::string& seat : play.Seats()) GrantCp(play, seat);
  TryFreeRebuilds(play);
  RollInitiative(play);
  BeginPhase(play, pb::PHASE_REBUILDING);
}

absl::Status CheckBetweenTurns(const Scene& scene) {
  return CheckPhase(scene, pb::PHASE_BETWEEN_TURNS);
}

absl::Status CheckSize(const Scene&, const pb::AgreeSize& size) {
  return CheckRange("points", size.points(), 1, limits::kPoints);
}

void OfferSize(const Scene&, const pb::AgreeSize&, Offer& form) {
  form.Range("points", 1, limits::kPoints);
}

std::optional<Question> SizeAskedFor(const Scene& scene, const pb::AgreeSize&) {
  for (const auto& [seat, side] : Board(scene).state().sides) {
    if (seat == scene.seat() || side.size_proposed == 0) continue;
    return Question{
        absl::StrCat(scene.turn(), " ", side.size_proposed),
        absl::StrCat(Possessive(scene.NameOf(seat)), " offer of armies of ",
                     Count(side.size_proposed, "point"), " from turn ", scene.turn() + 1)};
  }
  return std::nullopt;
}

void AgreeSize(Play& play, const pb::AgreeSize& size) {
  const Board board(play);
  if (board.side(board.EnemyOf(play.seat())).size_proposed == size.points()) {
    pb::SizeAgreed agreed;
    agreed.set_points(size.points());
    return play.Announce(agreed);
  }
  pb::SizeProposed proposed;
  proposed.set_seat(play.seat());
  proposed.set_points(size.points());
  play.Announce(proposed);
}

void ExpireCp(Play& play, const std::string& seat) {
  pb::CpExpired expired;
  expired.set_seat(seat);
  expired.set_cp(play.Balance(CpOf(seat)));
  if (expired.cp() == 0) return;
  play.Announce(expired,
                Transfer(expired.cp(), CpOf(seat), Counter("expiry", v1::UNIT_CP), "expiry"));
}

}  // namespace

std::vector<Verb> TurnVerbs() {
  return {
      VerbOf<pb::BeginTurn>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                            .open = CheckBetweenTurns,
                            .answers = NextTurn<CheckBetweenTurns>,
                            .perform = BeginTurn},
      VerbOf<pb::AgreeSize>{.open = CheckBetweenTurns,
                            .check = CheckSize,
                            .offer = OfferSize,
                            .answers = SizeAskedFor,
                            .perform = AgreeSize},
  };
}

absl::Status CheckPhase(const Scene& scene, pb::Phase phase) {
  const pb::Phase now = Board(scene).state().phase;
  if (now == phase) return absl::OkStatus();
  if (now == pb::PHASE_BETWEEN_TURNS) {
    return Refuse("WRONG_PHASE", "turn ", scene.turn() + 1, " has not begun")
        .Rule(kTurnRule)
        .Try("muster do begin-turn");
  }
  return Refuse("WRONG_PHASE", "turn ", scene.turn(), " is in its ",
                now == pb::PHASE_REBUILDING ? "rebuilding"
                : now == pb::PHASE_SPENDING ? "spending"
                                            : "battle",
                " phase")
      .Rule(kTurnRule)
      .Try("muster status");
}

void BeginPhase(Play& play, pb::Phase phase) {
  pb::PhaseBegan began;
  began.set_phase(phase);
  play.Announce(began);
}

void Storm::CarryOn(Play& play) const {
  DestroySpentArmies(play);
  CheckAnnihilation(play);
  if (play.ended()) return;
  if (state().phase == pb::PHASE_REBUILDING) RebuildWhatIsCompulsory(play);
  if (state().phase == pb::PHASE_SPENDING) PassForIdleSides(play);
  if (state().phase == pb::PHASE_BATTLES) FightOn(play);
}

void EndTurn(Play& play) {
  TakeUndefendedTerritories(play);
  for (const std::string& seat : play.Seats()) ExpireCp(play, seat);
  play.Announce(pb::TurnEnded());
  CheckDominion(play);
}

}  // namespace muster::rules::storm

// Spies, and the forced moves and missing heroes that they bring about.

#include "base/words.h"
#include "rules/kit/checks.h"
#include "rules/storm/sections.h"

namespace muster::rules::storm {
namespace {

Work SpyOf(const std::string& seat) { return {.seat = seat, .action = pb::ACTION_SPY}; }

absl::Status CheckSpy(const Scene& scene) {
  RETURN_IF_ERROR(CheckGo(scene));
  const Board board(scene);
  return CheckPayment(board, SpyOf(scene.seat()), board.rules().spy_cp());
}

void Spy(Play& play, const pb::Spy&) {
  const Board board(play);
  if (!PayToward(play, SpyOf(play.seat()), board.rules().spy_cp())) return;
  const std::string spy = Ordinal(board.side(play.seat()).spies + 1) + " spy";
  pb::SpyRolled rolled;
  rolled.set_seat(play.seat());
  rolled.set_roll(play.Roll(kD6, absl::StrCat("spy / ", play.seat(), " / ", spy), play.seat()));
  rolled.set_outcome(board.rules().spy_table(rolled.roll() - 1));
  play.Announce(rolled);
}

// A missing hero.

absl::Status CheckHeroOwed(const Scene& scene) {
  const Board board(scene);
  if (!scene.seat().empty() && board.side(scene.seat()).heroes_to_name > 0) return absl::OkStatus();
  return Refuse("NO_HERO_TO_NAME", "no spy of yours has reached a hero this turn")
      .Rule(kSpendingRule);
}

absl::Status CheckHero(const Scene&, const pb::NameHero& name) {
  return CheckLabel("hero", name.hero());
}

std::optional<Question> HeroOwed(const Scene& scene, const pb::NameHero&) {
  if (!CheckHeroOwed(scene).ok()) return std::nullopt;
  const Board board(scene);
  const int64_t hero = std::ssize(board.side(board.EnemyOf(scene.seat())).absent_heroes) + 1;
  return Question{absl::StrCat(scene.turn(), " ", hero),
                  absl::StrCat("the ", Ordinal(hero), " hero to name in turn ", scene.turn())};
}

void NameHero(Play& play, const pb::NameHero& name) {
  pb::HeroNamed named;
  named.set_seat(play.seat());
  named.set_hero(name.hero());
  play.Announce(named);
}

// A forced move.

absl::Status CheckForcing(const Scene& scene) {
  if (ForcingSide(Board(scene)) == scene.seat()) return absl::OkStatus();
  return Refuse("NO_FORCED_MOVE", "you have no forced move to make now").Rule(kSpendingRule);
}

absl::Status CheckForcedMove(const Scene& scene, const pb::ForceMove& move) {
  const Board board(scene);
  const Army& army = board.army(move.army());
  if (army.seat == scene.seat()) {
    return Refuse("NOT_AN_ENEMY", "a forced move is made with an enemy army")
        .Rule(kSpendingRule)
        .Field("army");
  }
  return CheckMarch(board, army, move.to());
}

void OfferForcedMove(const Scene& scene, const pb::ForceMove&, Offer& form) {
  const Board board(scene);
  for (const Army* army : board.ArmiesOf(board.EnemyOf(scene.seat()))) {
    for (const std::string& to : board.Neighbours(army->at)) {
      pb::ForceMove move;
      move.set_army(army->id);
      move.set_to(to);
      form.Option(move, Terms{"1 enemy CP", board.RollNeeded(army->at, to)});
    }
  }
}

std::optional<Question> MoveToForce(const Scene& scene, const pb::ForceMove&) {
  return ForcedMoveQuestion(scene);
}

void ForceMove(Play& play, const pb::ForceMove& move) {
  const Army& army = Board(play).army(move.army());
  pb::MoveForced forced;
  forced.set_seat(play.seat());
  play.Announce(forced);
  March(play, army, move.to());
  PayOutOfTurn(play, {.seat = army.seat, .action = pb::ACTION_MOVE, .army = army.id}, 1);
}

}  // namespace

std::vector<Verb> SpyingVerbs() {
  return {
      VerbOf<pb::Spy>{.open = CheckSpy, .answers = SpendingNow, .perform = Spy},
      VerbOf<pb::NameHero>{
          .open = CheckHeroOwed, .check = CheckHero, .answers = HeroOwed, .perform = NameHero},
      VerbOf<pb::ForceMove>{.open = CheckForcing,
                            .check = CheckForcedMove,
                            .offer = OfferForcedMove,
                            .answers = MoveToForce,
                            .perform = ForceMove},
  };
}

std::optional<std::string> ForcingSide(const Board& board) {
  if (board.state().phase != pb::PHASE_SPENDING) return std::nullopt;
  for (const std::string& seat : {board.state().go, board.EnemyOf(board.state().go)}) {
    if (board.side(seat).forced_moves > 0) return seat;
  }
  return std::nullopt;
}

std::optional<Question> ForcedMoveQuestion(const Scene& scene) {
  if (!CheckForcing(scene).ok()) return std::nullopt;
  const int left = Board(scene).side(scene.seat()).forced_moves;
  return Question{absl::StrCat("forced ", scene.turn(), " ", left),
                  absl::StrCat(Count(left, "forced move"), " to make in turn ", scene.turn())};
}

void LapseForcedMove(Play& play, const std::string& seat, bool declined) {
  pb::ForcedMoveLapsed lapsed;
  lapsed.set_seat(seat);
  lapsed.set_declined(declined);
  play.Announce(lapsed);
}

void LapseImpossibleForcedMoves(Play& play) {
  const Board board(play);
  while (const std::optional<std::string> seat = ForcingSide(board)) {
    const std::string& enemy = board.EnemyOf(*seat);
    const auto can_march = [&](const Army* army) { return CanMarch(board, *army); };
    if (board.Cp(enemy) > 0 && std::ranges::any_of(board.ArmiesOf(enemy), can_march)) return;
    LapseForcedMove(play, *seat, /*declined=*/false);
  }
}

}  // namespace muster::rules::storm

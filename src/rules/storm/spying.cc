// Spies, and the forced moves and missing heroes that they bring about.

#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

Work SpyOf(const std::string& seat) { return {.seat = seat, .action = pb::ACTION_SPY}; }

absl::Status CheckSpy(const GameView& game) {
  RETURN_IF_ERROR(CheckGo(game));
  const Board board(game);
  return CheckPayment(board, SpyOf(game.seat()), board.rules().spy_cp());
}

void Spy(GameUpdate& update, const pb::Spy&) {
  const Board board(update);
  if (!PayToward(update, SpyOf(update.seat()), board.rules().spy_cp())) return;
  const std::string spy = Ordinal(board.side(update.seat()).spies + 1) + " spy";
  const Purpose purpose{.label = absl::StrCat("spy / ", update.seat(), " / ", spy),
                        .subject = "spy / " + update.seat(),
                        .within_command = true};
  auto rolled = Make<pb::SpyRolled>(
      {.seat = update.seat(), .roll = update.Roll(kD6, purpose, update.seat())});
  rolled.set_outcome(board.rules().spy_table(rolled.roll() - 1));
  update.EmitPublic(rolled);
}

// A missing hero.

absl::Status CheckHeroOwed(const GameView& game) {
  const Board board(game);
  if (!game.seat().empty() && board.side(game.seat()).heroes_to_name > 0) return absl::OkStatus();
  return Refuse("NO_HERO_TO_NAME", "no spy of yours has reached a hero this turn")
      .Rule(kSpendingRule);
}

absl::Status CheckHero(const GameView&, const pb::NameHero& name) {
  return CheckLabel("hero", name.hero());
}

std::optional<Question> HeroOwed(const GameView& game, const pb::NameHero&) {
  if (!CheckHeroOwed(game).ok()) return std::nullopt;
  const Board board(game);
  const int64_t hero = std::ssize(board.side(board.EnemyOf(game.seat())).absent_heroes) + 1;
  return Question{absl::StrCat(game.turn(), " ", hero),
                  absl::StrCat("the ", Ordinal(hero), " hero to name in turn ", game.turn())};
}

void NameHero(GameUpdate& update, const pb::NameHero& name) {
  update.EmitPublic(Make<pb::HeroNamed>({.seat = update.seat(), .hero = name.hero()}));
}

// A forced move.

absl::Status CheckForcing(const GameView& game) {
  if (ForcingSide(Board(game)) == game.seat()) return absl::OkStatus();
  return Refuse("NO_FORCED_MOVE", "you have no forced move to make now").Rule(kSpendingRule);
}

absl::Status CheckForcedMove(const GameView& game, const pb::ForceMove& move) {
  const Board board(game);
  const Army& army = board.army(move.army());
  if (army.seat == game.seat()) {
    return Refuse("NOT_AN_ENEMY", "a forced move is made with an enemy army")
        .Rule(kSpendingRule)
        .Field("army");
  }
  return CheckMarch(board, army, move.to());
}

void OfferForcedMove(const GameView& game, const pb::ForceMove&, FormBuilder& form) {
  const Board board(game);
  for (const Army* army : board.ArmiesOf(board.EnemyOf(game.seat()))) {
    for (const std::string& to : board.Neighbours(army->at)) {
      form.Option(Make<pb::ForceMove>({.army = army->id, .to = to}),
                  ChoiceDetails{"1 enemy CP", board.RollNeeded(army->at, to)});
    }
  }
}

std::optional<Question> MoveToForce(const GameView& game, const pb::ForceMove&) {
  return ForcedMoveQuestion(game);
}

void ForceMove(GameUpdate& update, const pb::ForceMove& move) {
  const Army& army = Board(update).army(move.army());
  update.EmitPublic(Make<pb::MoveForced>({.seat = update.seat()}));
  March(update, army, move.to());
  PayOutOfTurn(update, {.seat = army.seat, .action = pb::ACTION_MOVE, .army = army.id}, 1);
}

}  // namespace

std::vector<Verb> SpyingVerbs() {
  return {
      VerbOf<pb::Spy>{.available = CheckSpy, .answers = SpendingNow, .perform = Spy},
      VerbOf<pb::NameHero>{
          .available = CheckHeroOwed, .check = CheckHero, .answers = HeroOwed, .perform = NameHero},
      VerbOf<pb::ForceMove>{.available = CheckForcing,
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

std::optional<Question> ForcedMoveQuestion(const GameView& game) {
  if (!CheckForcing(game).ok()) return std::nullopt;
  const int left = Board(game).side(game.seat()).forced_moves;
  return Question{absl::StrCat("forced ", game.turn(), " ", left),
                  absl::StrCat(Count(left, "forced move"), " to make in turn ", game.turn())};
}

void LapseForcedMove(GameUpdate& update, const std::string& seat, bool declined) {
  update.EmitPublic(Make<pb::ForcedMoveLapsed>({.seat = seat, .declined = declined}));
}

void LapseImpossibleForcedMoves(GameUpdate& update) {
  const Board board(update);
  while (const std::optional<std::string> seat = ForcingSide(board)) {
    const std::string& enemy = board.EnemyOf(*seat);
    const auto can_march = [&](const Army* army) { return CanMarch(board, *army); };
    if (board.Cp(enemy) > 0 && std::ranges::any_of(board.ArmiesOf(enemy), can_march)) return;
    LapseForcedMove(update, *seat, /*declined=*/false);
  }
}

}  // namespace muster::rules::storm

// Goblinoids may eat their own before they move: 1 MP for each 10% of the formation's points.

#include "rules/kit/verbs/checks.h"
#include "rules/march/picks.h"
#include "rules/march/rules.h"
#include "text/english.h"

namespace muster::rules::march {
namespace {

// War machines, items and standards are not food.
int64_t FoodIn(const Board& board, const Formation& formation, const Picks& meal) {
  const Portion portion = PortionOf(board, formation, meal);
  if (portion.models.empty()) return portion.unlisted;
  return portion.unlisted + board.game().hooks().rosters->FoodIn(portion.models);
}

int MpFrom(const Board& board, const Formation& formation, const Picks& meal) {
  const pb::Eating& eating = board.rules().eating();
  const int64_t mp =
      FoodIn(board, formation, meal) * 100 / (board.Points(formation) * eating.percent_for_mp());
  return static_cast<int>(std::min<int64_t>(mp, eating.most_mp()));
}

absl::Status CheckEatingPlayed(const GameView& game) {
  return CheckPlayed(Board(game).rules().eating().on(), "eating");
}

// The formation's meal, with this added.
absl::StatusOr<Picks> MealWith(const Board& board, const std::string& army, const Wanted& wanted) {
  ASSIGN_OR_RETURN(const Formation* formation, FreeFormation(board, army));
  if (!board.RaceOf(*formation).goblinoid()) {
    return Refuse("NOT_GOBLINOID", formation->name, " do not eat their own")
        .Rule(kEatingRule)
        .Field("army");
  }
  Picks meal = formation->meal;
  ASSIGN_OR_RETURN(const Pick pick, Choose(board, *formation, wanted, meal));
  meal.push_back(pick);
  if (FoodIn(board, *formation, {pick}) == 0) {
    return Refuse("NOT_FOOD", "war machines, items and standards are not food").Rule(kEatingRule);
  }
  int64_t eaten = 0;
  for (const Pick& some : meal) eaten += some.points;
  const int64_t inedible = board.RosterOf(*formation) ? 0 : formation->inedible;
  const int64_t edible = board.Points(*formation) - std::max<int64_t>(inedible, 1);
  if (eaten <= edible) return meal;
  return Refuse("NOT_FOOD", formation->name, " can eat ",
                Count(std::max<int64_t>(edible, 0), "point"),
                inedible > 0 ? ": war machines, items and standards are not food"
                             : ": someone must be left to march")
      .Rule(kEatingRule);
}

absl::Status CheckEat(const GameView& game, const pb::Eat& eat) {
  return MealWith(Board(game), eat.army(), WantedIn(eat)).status();
}

void OfferEat(const GameView& game, const pb::Eat& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Formation* formation : board.FormationsOf(game.seat())) {
    const Judge judge = [&](const Wanted& wanted) {
      return MealWith(board, formation->id, wanted).status();
    };
    form.Option(Make<pb::Eat>({.army = formation->id}),
                CheckAnyPick(board, *formation, WantedIn(so_far), judge));
    if (formation->id == so_far.army()) OfferPick(board, *formation, WantedIn(so_far), judge, form);
  }
}

std::string ForetellMeal(const GameView& game, const pb::Eat& eat) {
  const Board board(game);
  const Picks meal = MealWith(board, eat.army(), WantedIn(eat)).value();
  return absl::StrCat("brings the MP gained by eating to ",
                      MpFrom(board, board.formation(eat.army()), meal));
}

std::string MealInWords(const GameView& game, const pb::Eat& eat) {
  return absl::StrCat(game.map().ArmyName(eat.army()), " to eat ", InWords(WantedIn(eat)));
}

void OrderMeal(GameUpdate& update, const pb::Eat& eat) {
  pb::MealOrdered ordered;
  *ordered.mutable_pick() =
      MealWith(Board(update), eat.army(), WantedIn(eat)).value().back().Stored();
  update.EmitPrivate(update.seat(), ordered);
}

}  // namespace

std::vector<Verb> EatingVerbs() {
  return {VerbOf<pb::Eat>{.sealing = Sealing::kWithTheTurn,
                          .available = CheckEatingPlayed,
                          .check = CheckEat,
                          .offer = OfferEat,
                          .warn = ForetellMeal,
                          .words = MealInWords,
                          .perform = OrderMeal}};
}

int EatenMp(const Board& board, const Formation& formation) {
  return formation.meal.empty() ? formation.eaten_mp : MpFrom(board, formation, formation.meal);
}

void EatMeals(GameUpdate& update) {
  const Board board(update);
  for (const Formation& formation : board.state().formations) {
    if (formation.meal.empty()) continue;
    const Portion portion = PortionOf(board, formation, formation.meal);
    auto eaten = Make<pb::Eaten>({.army = formation.id, .mp = EatenMp(board, formation)});
    int64_t points = portion.unlisted;
    if (!portion.models.empty()) {
      points += update.hooks().rosters->Eat(update, absl::StrCat("meal-turn-", update.turn()),
                                            board.InfoOf(formation), portion.models);
    }
    eaten.set_points(std::min(points, board.Points(formation)));
    update.EmitPublic(eaten, Transfer(eaten.points(), ArmyAccount(formation.id),
                                      CounterAccount("losses"), "eaten"));
  }
  DestroySpentFormations(update);
}

}  // namespace muster::rules::march

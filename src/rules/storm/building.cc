// Fortifying territories and building roads.

#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

absl::Status CheckOwned(const Board& board, const std::string& territory, const char* field) {
  if (board.territory(territory).owner == board.game().seat()) return absl::OkStatus();
  return Refuse("NOT_YOUR_TERRITORY", WithVerb(board.Name(territory), "is not yours"))
      .Rule(kSpendingRule)
      .Field(field)
      .TryTyping("muster table territories");
}

std::vector<std::string> OwnTerritories(const Board& board) {
  std::vector<std::string> owned;
  for (const auto& [id, territory] : board.state().territories) {
    if (territory.owner == board.game().seat()) owned.push_back(id);
  }
  return owned;
}

// Fortifying.

const pb::Kind& KindOf(const Board& board, const std::string& territory) {
  return *FindRow(board.rules().kinds(), board.specials(territory).kind());
}

int FortifyCost(const Board& board, const std::string& territory) {
  return std::max(KindOf(board, territory).fortify_cp(), 1);
}

Work Fortification(const GameView& game, const std::string& territory) {
  return {.seat = game.seat(), .action = pb::ACTION_FORTIFY, .territory = territory};
}

absl::Status CheckFortify(const GameView& game, const pb::Fortify& fortify) {
  const Board board(game);
  const std::string& territory = fortify.territory();
  RETURN_IF_ERROR(CheckOwned(board, territory, "territory"));
  const int special = board.specials(territory).fortified_to();
  const int most = special > 0 ? special : KindOf(board, territory).fortified_to();
  if (board.territory(territory).defence >= most) {
    return Refuse("CANNOT_FORTIFY", board.Name(territory), " cannot be fortified",
                  most > 0 ? absl::StrCat(" beyond DV", most) : "")
        .Rule(kSpendingRule)
        .Field("territory");
  }
  return CheckPayment(board, Fortification(game, territory), FortifyCost(board, territory));
}

void OfferFortify(const GameView& game, const pb::Fortify&, FormBuilder& form) {
  const Board board(game);
  for (const std::string& territory : OwnTerritories(board)) {
    form.Option(
        Make<pb::Fortify>({.territory = territory}),
        PaymentDetails(board, Fortification(game, territory), FortifyCost(board, territory)));
  }
}

void Fortify(GameUpdate& update, const pb::Fortify& fortify) {
  const Board board(update);
  const std::string& territory = fortify.territory();
  if (!PayToward(update, Fortification(update, territory), FortifyCost(board, territory))) return;
  update.EmitPublic(Make<pb::Fortified>(
      {.territory = territory, .defence = board.territory(territory).defence + 1}));
}

// Roads.

// A road that was begun from the other end is the same road.
Work Roadworks(const Board& board, const pb::BuildRoad& road) {
  Work work{.seat = board.game().seat(),
            .action = pb::ACTION_ROAD,
            .territory = road.to(),
            .to = road.from()};
  if (!board.state().works.contains(work)) std::swap(work.territory, work.to);
  return work;
}

absl::Status CheckRoad(const GameView& game, const pb::BuildRoad& road) {
  const Board board(game);
  RETURN_IF_ERROR(CheckOwned(board, road.from(), "from"));
  RETURN_IF_ERROR(CheckRoute(board, road.from(), road.to()));
  if (board.Difficulty(road.from(), road.to()) <= board.rules().easiest_route()) {
    return Refuse("CANNOT_BUILD", "no road takes the route from ", board.Name(road.from()), " to ",
                  board.Name(road.to()), " below ", board.rules().easiest_route())
        .Rule(kSpendingRule)
        .Field("to");
  }
  return CheckPayment(board, Roadworks(board, road), board.rules().road_cp());
}

void OfferRoad(const GameView& game, const pb::BuildRoad&, FormBuilder& form) {
  const Board board(game);
  for (const std::string& from : OwnTerritories(board)) {
    for (const std::string& to : board.Neighbours(from)) {
      const auto road = Make<pb::BuildRoad>({.from = from, .to = to});
      form.Option(road, PaymentDetails(board, Roadworks(board, road), board.rules().road_cp()));
    }
  }
}

void BuildRoad(GameUpdate& update, const pb::BuildRoad& road) {
  const Board board(update);
  if (!PayToward(update, Roadworks(board, road), board.rules().road_cp())) return;
  update.EmitPublic(Make<pb::RoadBuilt>(
      {.from = road.from(),
       .to = road.to(),
       .difficulty = board.Difficulty(road.from(), road.to()).value_or(0) - 1}));
}

}  // namespace

std::vector<Verb> BuildingVerbs() {
  return {
      VerbOf<pb::Fortify>{.available = CheckGo,
                          .check = CheckFortify,
                          .offer = OfferFortify,
                          .answers = SpendingNow,
                          .perform = Fortify},
      VerbOf<pb::BuildRoad>{.available = CheckGo,
                            .check = CheckRoad,
                            .offer = OfferRoad,
                            .answers = SpendingNow,
                            .perform = BuildRoad},
  };
}

}  // namespace muster::rules::storm

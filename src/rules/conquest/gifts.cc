// A gift goes once, to the first owner's army in that hex. The player states the points taken, and
// the rest is lost. So is a gift that the army marches away from.

#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

// Null if the hex that the army stands in has none for it.
const Gift* GiftFor(const Board& board, const Army& army) {
  const auto gift = board.state().gifts.find(army.at);
  return gift == board.state().gifts.end() || gift->second.seat != army.seat ? nullptr
                                                                             : &gift->second;
}

absl::Status CheckGift(const GameView& game, const pb::TakeGift& take) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, take.army()));
  const Gift* gift = GiftFor(board, *army);
  if (gift == nullptr) {
    return Refuse("NO_GIFT", WithVerb(board.Name(army->at), "has no gift for you"))
        .Rule(kTerrainRule)
        .Field("army");
  }
  return CheckPoints(take.points(), 0, gift->points, kTerrainRule);
}

void OfferGifts(const GameView& game, const pb::TakeGift& so_far, FormBuilder& form) {
  const Board board(game);
  for (const Army* army : board.ArmiesOf(game.seat())) {
    const Gift* gift = GiftFor(board, *army);
    if (gift == nullptr) continue;
    form.Option(Make<pb::TakeGift>({.army = army->id}));
    if (army->id == so_far.army()) form.Range("points", 0, gift->points);
  }
}

std::optional<Question> GiftOnOffer(const GameView& game, const pb::TakeGift& take) {
  const Board board(game);
  if (!board.HasArmy(take.army())) return std::nullopt;
  const Army& army = board.army(take.army());
  const Gift* gift = GiftFor(board, army);
  if (gift == nullptr) return std::nullopt;
  return Question{
      absl::StrCat(army.at, " ", gift->points),
      absl::StrCat("a gift of ", Count(gift->points, "point"), " at ", board.Name(army.at))};
}

Sentences GiftUntaken(const GameView& game, const pb::TakeGift& take) {
  const Board board(game);
  const int64_t rest = GiftFor(board, board.army(take.army()))->points - take.points();
  if (rest == 0) return {};
  return {absl::StrCat("The rest of the gift, ", Count(rest, "point"), ", is lost for good.")};
}

void TakeGift(GameUpdate& update, const pb::TakeGift& take) {
  const Board board(update);
  const Army& army = board.army(take.army());
  update.EmitPublic(Make<pb::GiftTaken>({.hex = army.at,
                                         .army = army.id,
                                         .points = take.points(),
                                         .lost = GiftFor(board, army)->points - take.points()}),
                    Transfer(take.points(), CounterAccount("gifts"), ArmyAccount(army.id), "gift"));
}

}  // namespace

std::vector<Verb> GiftVerbs() {
  return {VerbOf<pb::TakeGift>{.available = CheckBeforeMoves,
                               .check = CheckGift,
                               .offer = OfferGifts,
                               .answers = GiftOnOffer,
                               .agrees = true,
                               .loses = GiftUntaken,
                               .perform = TakeGift}};
}

void OfferGift(GameUpdate& update, const std::string& hex, const std::string& seat) {
  const pb::Terrain& terrain = Board(update).terrain(hex);
  if (terrain.gift_points() == 0) return;
  auto offered = Make<pb::GiftOffered>({.hex = hex, .seat = seat});
  if (terrain.gift_times_d6()) offered.set_roll(update.Roll(kD6, "gift / " + hex, seat));
  offered.set_points(terrain.gift_points() * std::max(offered.roll(), 1));
  update.EmitPublic(offered);
}

Sentences GiftLeftBehind(const Board& board, const std::vector<std::string>& armies) {
  const Army& army = board.army(armies.front());
  const Gift* gift = GiftFor(board, army);
  if (gift == nullptr) return {};
  const bool all_go = board.ArmyIds(army.at, army.seat).size() == armies.size();
  return {absl::StrCat("The gift of up to ", Count(gift->points, "point"), " at ",
                       board.Name(army.at), " is lost for good ",
                       all_go ? "when the army leaves." : "if all your armies leave.")};
}

void RenderGiftOffers(const Board& board, v1::View& view) {
  if (!CheckBeforeMoves(board.game()).ok()) return;
  for (const auto& [hex, gift] : board.state().gifts) {
    const std::vector<std::string> armies = board.ArmyIds(hex, gift.seat);
    if (armies.empty() || board.IsLocked(hex)) continue;
    v1::Waiting& offer =
        AddOffer(view, gift.seat,
                 absl::StrCat("take the gift of up to ", Count(gift.points, "point"), " at ",
                              board.Name(hex)),
                 {"take-gift"});
    if (armies.size() == 1) Prefill(offer, "army", armies.front());
  }
}

void LapseAbandonedGifts(GameUpdate& update) {
  const Board board(update);
  for (const auto& [hex, gift] : std::map(board.state().gifts)) {
    if (!board.ArmyIds(hex, gift.seat).empty()) continue;
    update.EmitPublic(Make<pb::GiftLapsed>({.hex = hex}));
  }
}

}  // namespace muster::rules::conquest

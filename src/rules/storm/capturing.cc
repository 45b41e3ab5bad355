// Capturing: an army pays a territory's DV in CP, or ends the turn alone on one of DV0. Each change
// of owner lowers the DV by 1.

#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

Work CaptureBy(const Army& army) {
  return {.seat = army.seat, .action = pb::ACTION_CAPTURE, .army = army.id, .territory = army.at};
}

absl::Status CheckCaptureBy(const Board& board, const Army& army) {
  RETURN_IF_ERROR(CheckFit(board, army));
  const Territory& territory = board.territory(army.at);
  const auto refuse = [&](const char* why) -> absl::Status {
    return Refuse("CANNOT_CAPTURE", WithVerb(board.Name(army.at), why))
        .Rule(kSpendingRule)
        .Field("army");
  };
  if (territory.owner == army.seat) return refuse("is yours already");
  if (board.HasEnemyArmy(army.at, army.seat)) return refuse("holds an enemy army");
  if (territory.owner.empty() && territory.defence == 0) {
    return refuse("is unclaimed at DV0, and falls to an army that ends the turn there");
  }
  return CheckPayment(board, CaptureBy(army), territory.defence);
}

absl::Status CheckCapture(const GameView& game, const pb::Capture& capture) {
  const Board board(game);
  RETURN_IF_ERROR(OwnArmy(game, capture.army()).status());
  return CheckCaptureBy(board, board.army(capture.army()));
}

void OfferCapture(const GameView& game, const pb::Capture&, FormBuilder& form) {
  const Board board(game);
  for (const Army* army : board.ArmiesOf(game.seat())) {
    form.Option(Make<pb::Capture>({.army = army->id}),
                PaymentDetails(board, CaptureBy(*army), board.territory(army->at).defence));
  }
}

void Capture(GameUpdate& update, const pb::Capture& capture) {
  const Board board(update);
  const Army& army = board.army(capture.army());
  if (PayToward(update, CaptureBy(army), board.territory(army.at).defence)) {
    TakeTerritory(update, army.at, army.seat);
  }
}

}  // namespace

std::vector<Verb> CapturingVerbs() {
  return {VerbOf<pb::Capture>{.available = CheckGo,
                              .check = CheckCapture,
                              .offer = OfferCapture,
                              .answers = SpendingNow,
                              .perform = Capture}};
}

bool CanCapture(const Board& board, const Army& army) { return CheckCaptureBy(board, army).ok(); }

void TakeTerritory(GameUpdate& update, const std::string& territory, const std::string& seat) {
  const Territory before = Board(update).territory(territory);
  if (before.owner == seat) return;
  update.EmitPublic(Make<pb::TerritoryTaken>(
      {.territory = territory, .seat = seat, .defence = std::max(before.defence - 1, 0)}));
  update.PlaceLost(before.owner, territory);
}

void TakeUndefendedTerritories(GameUpdate& update) {
  const Board board(update);
  for (const Army& army : board.state().armies) {
    const bool just_retreated = army.retreated && army.arrived_in == update.turn();
    if (army.fit() && !just_retreated && !board.IsLocked(army.at) &&
        board.territory(army.at).defence == 0) {
      TakeTerritory(update, army.at, army.seat);
    }
  }
}

}  // namespace muster::rules::storm

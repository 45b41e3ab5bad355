// Spending: the sides alternate, one CP at a time, until both pass in a row. An action of several
// CP is paid one a go, may span turns, and takes effect on the last.

#include "rules/kit/verbs/checks.h"
#include "rules/storm/rules.h"
#include "text/english.h"

namespace muster::rules::storm {
namespace {

int PaidToward(const Board& board, const Work& work) {
  const auto found = board.state().works.find(work);
  return found == board.state().works.end() ? 0 : found->second;
}

// 1, or 0 if nothing is left to pay.
int NextPayment(const Board& board, const Work& work, int cost) {
  return PaidToward(board, work) < cost ? 1 : 0;
}

void Spend(GameUpdate& update, const Work& work, int cp, int cost, bool ends_go) {
  pb::CpSpent spent;
  spent.set_seat(work.seat);
  spent.mutable_work()->set_action(work.action);
  spent.mutable_work()->set_army(work.army);
  spent.mutable_work()->set_territory(work.territory);
  spent.mutable_work()->set_to(work.to);
  spent.set_cp(cp);
  spent.set_paid(PaidToward(Board(update), work) + cp);
  spent.set_cost(cost);
  spent.set_ends_go(ends_go);
  update.EmitPublic(
      spent, Transfer(cp, CpAccount(work.seat), CounterAccount("spent", v1::UNIT_CP), "spending"));
}

// With a CP, a side can always pay toward a spy.
bool CanDoMoreThanPass(const Board& board, const std::string& seat) {
  return board.Cp(seat) > 0 || std::ranges::any_of(board.ArmiesOf(seat), [&](const Army* army) {
           return CanMoveFree(board, *army) || CanCapture(board, *army);
         });
}

void PassGo(GameUpdate& update, const std::string& seat, bool automatic) {
  update.EmitPublic(Make<pb::Passed>({.seat = seat, .automatic = automatic}));
}

absl::Status CheckMayPass(const GameView& game) {
  return ForcingSide(Board(game)) == game.seat() ? absl::OkStatus() : CheckGo(game);
}

// A pass gives up one go, so it is not for the next go of the same phase.
std::optional<Question> GoPassed(const GameView& game, const pb::Pass&) {
  if (!CheckGo(game).ok()) return ForcedMoveQuestion(game);
  const int go = Board(game).state().goes / 2 + 1;
  return Question{absl::StrCat("go ", game.turn(), " ", go),
                  absl::StrCat(Possessive(game.NameOf(game.seat())), " ", Ordinal(go),
                               " go of turn ", game.turn())};
}

void Pass(GameUpdate& update, const pb::Pass&) {
  if (ForcingSide(Board(update))) return LapseForcedMove(update, update.seat(), /*declined=*/true);
  PassGo(update, update.seat(), /*automatic=*/false);
}

}  // namespace

std::vector<Verb> SpendingVerbs() {
  return {VerbOf<pb::Pass>{.available = CheckMayPass, .answers = GoPassed, .perform = Pass}};
}

absl::Status CheckGo(const GameView& game) {
  RETURN_IF_ERROR(CheckPhase(game, pb::PHASE_SPENDING));
  const Board board(game);
  if (const std::optional<std::string> forcing = ForcingSide(board)) {
    return Refuse("FORCED_MOVE_FIRST", Possessive(game.NameOf(*forcing)),
                  " forced move comes before any spending")
        .Rule(kSpendingRule)
        .TryTyping("muster status");
  }
  if (board.state().go == game.seat()) return absl::OkStatus();
  return Refuse("NOT_YOUR_GO", "it is ", Possessive(game.NameOf(board.state().go)),
                " go. Sides take turns to spend one CP")
      .Rule(kSpendingRule)
      .TryTyping("muster status");
}

std::optional<Question> SpendingQuestion(const GameView& game) {
  if (!CheckGo(game).ok()) return std::nullopt;
  return Question{absl::StrCat(game.turn()),
                  absl::StrCat("your go in the spending of turn ", game.turn())};
}

absl::Status CheckPayment(const Board& board, const Work& work, int cost) {
  if (board.Cp(work.seat) >= NextPayment(board, work, cost)) return absl::OkStatus();
  return Refuse("NO_CP", WithVerb(board.game().NameOf(work.seat), "has no CP left"))
      .Rule(kSpendingRule)
      .TryTyping("muster actions");
}

ChoiceDetails PaymentDetails(const Board& board, const Work& work, int cost) {
  const int left = std::max(cost - PaidToward(board, work), 0);
  return {left > 1 ? absl::StrCat("1 CP of ", left) : absl::StrCat(left, " CP")};
}

bool PayToward(GameUpdate& update, const Work& work, int cost) {
  const Board board(update);
  Spend(update, work, NextPayment(board, work, cost), cost, /*ends_go=*/true);
  return !board.state().works.contains(work);
}

void PayOutOfTurn(GameUpdate& update, const Work& work, int cost) {
  Spend(update, work, cost, cost, /*ends_go=*/false);
}

Progress PassForIdleSides(GameUpdate& update) {
  const Board board(update);
  LapseImpossibleForcedMoves(update);
  if (ForcingSide(board)) return Progress::kWaiting;
  while (board.state().passes < 2) {
    if (CanDoMoreThanPass(board, board.state().go)) return Progress::kWaiting;
    PassGo(update, board.state().go, /*automatic=*/true);
  }
  return Progress::kDone;
}

}  // namespace muster::rules::storm

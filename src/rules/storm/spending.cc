// Spending: the sides alternate, one CP at a time, until both pass in a row. An action of several
// CP is paid one a go, may span turns, and takes effect on the last.

#include "base/words.h"
#include "rules/kit/checks.h"
#include "rules/storm/sections.h"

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

void Spend(Play& play, const Work& work, int cp, int cost, bool ends_go) {
  pb::CpSpent spent;
  spent.set_seat(work.seat);
  spent.mutable_work()->set_action(work.action);
  spent.mutable_work()->set_army(work.army);
  spent.mutable_work()->set_territory(work.territory);
  spent.mutable_work()->set_to(work.to);
  spent.set_cp(cp);
  spent.set_paid(PaidToward(Board(play), work) + cp);
  spent.set_cost(cost);
  spent.set_ends_go(ends_go);
  play.Announce(spent, Transfer(cp, CpOf(work.seat), Counter("spent", v1::UNIT_CP), "spending"));
}

// With a CP, a side can always pay toward a spy.
bool CanDoMoreThanPass(const Board& board, const std::string& seat) {
  return board.Cp(seat) > 0 || std::ranges::any_of(board.ArmiesOf(seat), [&](const Army* army) {
           return CanMoveFree(board, *army) || CanCapture(board, *army);
         });
}

void PassGo(Play& play, const std::string& seat, bool automatic) {
  pb::Passed passed;
  passed.set_seat(seat);
  passed.set_automatic(automatic);
  play.Announce(passed);
}

absl::Status CheckMayPass(const Scene& scene) {
  return ForcingSide(Board(scene)) == scene.seat() ? absl::OkStatus() : CheckGo(scene);
}

// A pass gives up one go, so it is not for the next go of the same phase.
std::optional<Question> GoPassed(const Scene& scene, const pb::Pass&) {
  if (!CheckGo(scene).ok()) return ForcedMoveQuestion(scene);
  const int go = Board(scene).state().goes / 2 + 1;
  return Question{absl::StrCat("go ", scene.turn(), " ", go),
                  absl::StrCat(Possessive(scene.NameOf(scene.seat())), " ", Ordinal(go),
                               " go of turn ", scene.turn())};
}

void Pass(Play& play, const pb::Pass&) {
  if (ForcingSide(Board(play))) return LapseForcedMove(play, play.seat(), /*declined=*/true);
  PassGo(play, play.seat(), /*automatic=*/false);
}

}  // namespace

std::vector<Verb> SpendingVerbs() {
  return {VerbOf<pb::Pass>{.open = CheckMayPass, .answers = GoPassed, .perform = Pass}};
}

absl::Status CheckGo(const Scene& scene) {
  RETURN_IF_ERROR(CheckPhase(scene, pb::PHASE_SPENDING));
  const Board board(scene);
  if (const std::optional<std::string> forcing = ForcingSide(board)) {
    return Refuse("FORCED_MOVE_FIRST", Possessive(scene.NameOf(*forcing)),
                  " forced move comes before any spending")
        .Rule(kSpendingRule)
        .Try("muster status");
  }
  if (board.state().go == scene.seat()) return absl::OkStatus();
  return Refuse("NOT_YOUR_GO", "it is ", Possessive(scene.NameOf(board.state().go)),
                " go. Sides take turns to spend one CP")
      .Rule(kSpendingRule)
      .Try("muster status");
}

std::optional<Question> SpendingQuestion(const Scene& scene) {
  if (!CheckGo(scene).ok()) return std::nullopt;
  return Question{absl::StrCat(scene.turn()),
                  absl::StrCat("your go in the spending of turn ", scene.turn())};
}

absl::Status CheckPayment(const Board& board, const Work& work, int cost) {
  if (board.Cp(work.seat) >= NextPayment(board, work, cost)) return absl::OkStatus();
  return Refuse("NO_CP", board.scene().NameOf(work.seat), " has no CP left")
      .Rule(kSpendingRule)
      .Try("muster actions");
}

Terms PaymentTerms(const Board& board, const Work& work, int cost) {
  const int left = std::max(cost - PaidToward(board, work), 0);
  return {left > 1 ? absl::StrCat("1 CP of ", left) : absl::StrCat(left, " CP")};
}

bool PayToward(Play& play, const Work& work, int cost) {
  const Board board(play);
  Spend(play, work, NextPayment(board, work, cost), cost, /*ends_go=*/true);
  return !board.state().works.contains(work);
}

void PayOutOfTurn(Play& play, const Work& work, int cost) {
  Spend(play, work, cost, cost, /*ends_go=*/false);
}

void PassForIdleSides(Play& play) {
  const Board board(play);
  LapseImpossibleForcedMoves(play);
  if (ForcingSide(board)) return;
  while (board.state().passes < 2) {
    if (CanDoMoreThanPass(board, board.state().go)) return;
    PassGo(play, board.state().go, /*automatic=*/true);
  }
  BeginPhase(play, pb::PHASE_BATTLES);
}

}  // namespace muster::rules::storm

// The sealed choices round a battle: to withdraw with cavalry before it, to answer an invader with
// a call to arms, and to withdraw or remain after a draw.

#include "rules/conquest/rules.h"
#include "rules/kit/hooks/rosters.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/checks.h"
#include "rules/modules/reserves/reserves.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

bool FacesBattle(const Board& board, const Army& army) {
  return board.HasEnemyArmy(army.at, army.seat) && !board.IsLocked(army.at);
}

bool HasCavalry(const Board& board, const Army& army) {
  const Rosters* rosters = board.game().hooks().rosters;
  return rosters ? rosters->HasCavalry(army.id).value_or(army.cavalry) : army.cavalry;
}

// Where there are rosters, everyone is asked, since to ask only some would give theirs away.
bool MightWithdraw(const Board& board, const Army& army) {
  return FacesBattle(board, army) && (army.cavalry || board.game().hooks().rosters != nullptr);
}

// Withdrawing.

absl::Status CheckMayWithdraw(const GameView& game) {
  const State& state = Board(game).state();
  if (state.phase == pb::PHASE_WITHDRAWALS || !state.drawn.empty()) return absl::OkStatus();
  return Refuse("WRONG_PHASE", "an army withdraws after the moves, or after a draw")
      .Rule(kBattlesRule)
      .TryTyping("muster status");
}

absl::Status CheckWithdraw(const GameView& game, const pb::Withdraw& withdraw) {
  const Board board(game);
  ASSIGN_OR_RETURN(const Army* army, FreeArmy(board, withdraw.army()));
  const auto refuse = [&](const char* reason, const char* why) -> absl::Status {
    return Refuse(reason, army->name, why).Rule(kBattlesRule).Field("army");
  };
  if (std::ranges::count(board.state().retreats, army->id, &Retreat::army) > 0) {
    return refuse("ALREADY_WITHDRAWING", " are to withdraw already");
  }
  if (!board.state().drawn.empty()) {
    if (army->at != board.state().drawn)
      return refuse("NOT_IN_BATTLE", " were not in the drawn battle");
  } else {
    if (!FacesBattle(board, *army)) return refuse("NOT_IN_BATTLE", " face no enemy");
    if (!HasCavalry(board, *army)) return refuse("NO_CAVALRY", " have no cavalry");
  }
  if (!NextSteps(board, RetreatFor(board, *army, 1, /*beaten=*/false)).empty())
    return absl::OkStatus();
  return refuse("NO_RETREAT", " have no hex to withdraw to");
}

void OfferWithdraw(const GameView& game, const pb::Withdraw&, FormBuilder& form) {
  const Board board(game);
  for (const Army* army : board.ArmiesOf(game.seat())) {
    if (FacesBattle(board, *army)) form.Option(Make<pb::Withdraw>({.army = army->id}));
  }
}

// After a draw, all of a country's armies go together.
std::vector<std::string> WhoWithdraws(const Board& board, const pb::Withdraw& withdraw) {
  const std::string& drawn = board.state().drawn;
  return drawn.empty() ? std::vector{withdraw.army()} : board.ArmyIds(drawn, board.game().seat());
}

Sentences LossesOfWithdrawal(const GameView& game, const pb::Withdraw& withdraw) {
  const Board board(game);
  return GiftLeftBehind(board, WhoWithdraws(board, withdraw));
}

void Withdraw(GameUpdate& update, const pb::Withdraw& withdraw) {
  const Board board(update);
  for (const std::string& army : WhoWithdraws(board, withdraw)) {
    OrderRetreat(update, RetreatFor(board, board.army(army), 1, /*beaten=*/false));
  }
}

// Calls to arms.

bool IsInvaded(const Board& board, const std::string& hex) {
  const std::string owner = board.Owner(hex);
  return !owner.empty() && board.ArmyIds(hex, owner).empty() && board.HasEnemyArmy(hex, owner) &&
         !board.IsLocked(hex);
}

std::vector<std::string> CallsOpenTo(const Board& board, const std::string& seat) {
  std::vector<std::string> hexes;
  for (const std::string& hex : board.state().calls) {
    if (board.Owner(hex) == seat && IsInvaded(board, hex)) hexes.push_back(hex);
  }
  return hexes;
}

absl::Status CheckMayCall(const GameView& game) {
  const Board board(game);
  RETURN_IF_ERROR(reserves::CheckReserve(game, board.rules().smallest_army()));
  if (!CallsOpenTo(board, game.seat()).empty()) return absl::OkStatus();
  return Refuse("NOT_INVADED", "no enemy has just entered a hex of yours that has no army")
      .Rule(kBattlesRule);
}

absl::Status CheckCall(const GameView& game, const pb::CallToArms& call) {
  const Board board(game);
  const std::vector<std::string> hexes = CallsOpenTo(board, game.seat());
  if (std::ranges::count(hexes, call.at()) == 0) {
    return Refuse("NOT_INVADED", "no call to arms can be made in ", board.Name(call.at()))
        .Rule(kBattlesRule)
        .Field("at")
        .Try(Listed(hexes, "or"));
  }
  RETURN_IF_ERROR(CheckPoints(call.points(), board.rules().smallest_army(),
                              board.rules().largest_call(), kBattlesRule));
  return reserves::CheckReserve(game, call.points());
}

void OfferCall(const GameView& game, const pb::CallToArms&, FormBuilder& form) {
  const Board board(game);
  const auto hexes = CallsOpenTo(board, game.seat());
  form.Range("points", board.rules().smallest_army(),
             std::min(board.rules().largest_call(), board.Reserve(game.seat())));
  form.EveryChoice({{"at", {hexes.begin(), hexes.end()}}});
}

void CallToArms(GameUpdate& update, const pb::CallToArms& call) {
  pb::ArmyFormed levy = NewArmy("The Levy of " + call.at(), update.seat(), call.at(), call.points(),
                                pb::ORIGIN_CALLED);
  levy.set_army("levy");
  FormArmy(update, levy);
}

}  // namespace

std::vector<Verb> EncounterVerbs() {
  return {
      VerbOf<pb::Withdraw>{.sealing = Sealing::kAsAChoice,
                           .available = CheckMayWithdraw,
                           .check = CheckWithdraw,
                           .offer = OfferWithdraw,
                           .loses = LossesOfWithdrawal,
                           .perform = Withdraw},
      VerbOf<pb::CallToArms>{.sealing = Sealing::kAsAChoice,
                             .available = CheckMayCall,
                             .check = CheckCall,
                             .offer = OfferCall,
                             .perform = CallToArms},
  };
}

void AskForAnswers(GameUpdate& update, pb::Phase phase) {
  const Board board(update);
  std::vector<std::string> calls;
  for (const std::string& hex : board.state().entered) {
    if (IsInvaded(board, hex)) calls.push_back(hex);
  }
  BeginPhase(update, phase, calls);

  std::vector<std::string> seats = board.Countries();
  std::erase_if(seats, [&](const std::string& seat) {
    const auto might_withdraw = [&](const Army* army) { return MightWithdraw(board, *army); };
    return !CheckMayCall(update.As(seat)).ok() &&
           (phase != pb::PHASE_WITHDRAWALS ||
            std::ranges::none_of(board.ArmiesOf(seat), might_withdraw));
  });
  orders::Orders::In(update).Ask(update, orders::pb::STEP_CHOICE, seats);
}

}  // namespace muster::rules::conquest

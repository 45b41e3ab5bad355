// Once the losers have gone, each of a winner's armies may advance one hex.

#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

absl::Status CheckWayClear(const Board& board, const Army& army, const std::string& hex) {
  const auto refuse = [&](const char* reason, const char* why) -> absl::Status {
    return Refuse(reason, WithVerb(board.Name(hex), why)).Rule(kBattlesRule).Field("to");
  };
  if (Distance(army.at, hex) != 1) return refuse("TOO_FAR", "is not next to the battlefield");
  if (!board.IsOpen(hex)) return refuse("IMPASSABLE", "cannot be entered");
  if (board.HasEnemyArmy(hex, army.seat)) return refuse("ENEMY_ARMY", "holds an enemy army");
  if (BreachesBy(board, army.seat, {hex}).empty()) return absl::OkStatus();
  return refuse("PACT", "is a partner's, and a pact is broken only by a turn's orders");
}

absl::Status CheckAdvancing(const GameView& game) {
  const Board board(game);
  const State& state = board.state();
  if (state.advances.empty() || board.army(state.advances.front()).seat != game.seat()) {
    return Refuse("NO_ADVANCE", "no army of yours has just won a battle").Rule(kBattlesRule);
  }
  if (state.retreats.empty()) return absl::OkStatus();
  return Refuse("RETREATS_FIRST", "the losers retreat first")
      .Rule(kBattlesRule)
      .TryTyping("muster status");
}

absl::Status CheckAdvance(const GameView& game, const pb::Advance& advance) {
  const Board board(game);
  const Army& army = board.army(advance.army());
  if (army.seat == game.seat() && std::ranges::count(board.state().advances, army.id) > 0) {
    return CheckWayClear(board, army, advance.to());
  }
  return Refuse("NO_ADVANCE", army.name, " have no advance to make")
      .Rule(kBattlesRule)
      .Field("army");
}

Sentences LossesOfAdvance(const GameView& game, const pb::Advance& advance) {
  return GiftLeftBehind(Board(game), {advance.army()});
}

void OfferAdvance(const GameView& game, const pb::Advance&, FormBuilder& form) {
  const Board board(game);
  for (const std::string& army : board.state().advances) {
    for (const std::string& hex : board.map().Neighbours(board.army(army).at)) {
      const auto advance = Make<pb::Advance>({.army = army, .to = hex});
      form.Option(advance, {.losses = LossesOfAdvance(game, advance)});
    }
  }
}

// `Command` is Advance or Hold.
template <typename Command>
std::optional<Question> AdvanceOnOffer(const GameView& game, const Command&) {
  if (!CheckAdvancing(game).ok()) return std::nullopt;
  const Board board(game);
  const std::string& hex = board.army(board.state().advances.front()).at;
  return Question{absl::StrCat(game.turn(), " ", hex),
                  absl::StrCat("the advance from ", board.Name(hex), " in turn ", game.turn())};
}

void Advance(GameUpdate& update, const pb::Advance& advance) {
  Enter(update, {advance.army()}, advance.to(), pb::GAIT_ADVANCE);
}

void Hold(GameUpdate& update, const pb::Hold&) {
  update.EmitPublic(Make<pb::GroundHeld>({.seat = update.seat()}));
}

}  // namespace

std::vector<Verb> AdvancingVerbs() {
  return {
      VerbOf<pb::Advance>{.available = CheckAdvancing,
                          .check = CheckAdvance,
                          .offer = OfferAdvance,
                          .answers = AdvanceOnOffer,
                          .loses = LossesOfAdvance,
                          .perform = Advance},
      VerbOf<pb::Hold>{.available = CheckAdvancing, .answers = AdvanceOnOffer, .perform = Hold},
  };
}

void OfferAdvances(GameUpdate& update, const std::vector<std::string>& armies) {
  if (armies.empty()) return;
  pb::AdvanceOffered offered;
  offered.mutable_armies()->Assign(armies.begin(), armies.end());
  SetDue(update, Board(update).rules().days_to_choose(), offered);
  update.EmitPublic(offered);
}

// The countries of a winning side choose one after another.
void HoldGround(GameUpdate& update, bool silent) {
  const Board board(update);
  while (!board.state().advances.empty() && board.state().retreats.empty()) {
    const Army& army = board.army(board.state().advances.front());
    const auto is_clear = [&](const std::string& hex) {
      return CheckWayClear(board, army, hex).ok();
    };
    if (!silent && std::ranges::any_of(board.map().Neighbours(army.at), is_clear)) return;
    update.EmitPublic(Make<pb::GroundHeld>({.seat = army.seat}));
  }
}

}  // namespace muster::rules::conquest

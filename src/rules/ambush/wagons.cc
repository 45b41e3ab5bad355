// A wagon is taken by one hit, and may leave by the exit for nothing.

#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

template <typename Order, pb::Status kTo>
absl::Status CheckWagon(const GameView& game, const Order& order) {
  const Board board(game);
  if (kTo == pb::STATUS_ESCAPED && !game.seat().empty() &&
      board.force(game.seat()).army != kDefender) {
    return Refuse("NOT_A_DEFENDER", "only the defenders move the wagons").Rule(kBattleRule);
  }
  const Wagon& wagon = WithId(board.state().wagons, order.wagon());
  if (wagon.status == kTo) return NoChange();
  if (wagon.status == pb::STATUS_ON_TABLE || kTo == pb::STATUS_ON_TABLE) return absl::OkStatus();
  return Refuse("OFF_THE_TABLE", Titled(wagon.id), " is no longer on the table")
      .TryTyping("muster do restore-wagon wagon=", wagon.id);
}

template <typename Order, pb::Status kTo>
void MoveWagon(GameUpdate& update, const Order& order) {
  update.EmitPublic(Make<pb::WagonMoved>({.wagon = order.wagon(), .status = kTo}));
}

template <typename Order, pb::Status kTo>
Verb WagonVerb() {
  return AtTheTable<Order>(CheckWagon<Order, kTo>, /*offer=*/nullptr, MoveWagon<Order, kTo>);
}

}  // namespace

std::vector<Verb> WagonVerbs() {
  return {WagonVerb<pb::TakeWagon, pb::STATUS_LOST>(),
          WagonVerb<pb::SaveWagon, pb::STATUS_ESCAPED>(),
          WagonVerb<pb::RestoreWagon, pb::STATUS_ON_TABLE>()};
}

}  // namespace muster::rules::ambush

// What a seat is warned of before its sealed orders become final.

#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/sealed_orders/trial.h"

namespace muster::rules::orders {
namespace {

// Two orders may lose the same thing.
void AddNew(const Sentences& more, Sentences& losses) {
  for (const std::string& loss : more) {
    if (std::ranges::count(losses, loss) == 0) losses.push_back(loss);
  }
}

}  // namespace

Sentences LossesOfReady(const GameView& game, const pb::Ready&) {
  const Orders& orders = Orders::In(game);
  const Trial before_moves(game, game.seat(), orders.EarlierOrders(game));
  Sentences losses;
  for (const Order& order : orders.SealedBy(game.seat())) {
    const absl::StatusOr<const Verb*> verb = game.parts().FindVerb(order.command());
    if (!verb.ok() || (*verb)->sealing == Sealing::kWithTheTurn) continue;
    const GameView& then = (*verb)->sealing == Sealing::kAsAChoice ? game : before_moves.game();
    v1::Order typed;
    *typed.mutable_command() = order.packed();
    // One that will lapse loses nothing.
    if (PartialCommand::From(typed, **verb, then).ok() &&
        (*verb)->check(then, order.command()).ok())
      AddNew((*verb)->loses(then, order.command()), losses);
  }
  const Trial whole(game, game.seat());
  AddNew(whole.game().hooks().turn->LossesAhead(whole.game()), losses);
  return losses;
}

// In `game` the choices that it replaces have been carried out, so only `ready` can tell what
// staying would then cost.
Sentences LossesOfRemain(const GameView& game, const pb::Remain&) {
  Sentences losses;
  for (const Order& order : Orders::In(game).SealedBy(game.seat())) {
    if (order.type() == pb::Remain::descriptor()) continue;
    losses.push_back(
        absl::StrCat("This takes back your sealed choice: ", InWords(order.packed(), game), "."));
  }
  return losses.empty() ? game.hooks().turn->LossesAhead(game) : losses;
}

}  // namespace muster::rules::orders

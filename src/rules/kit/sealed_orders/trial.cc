#include "rules/kit/sealed_orders/trial.h"

#include "rules/kit/sealed_orders/orders.h"

namespace muster::rules::orders {

Trial::Trial(const GameView& game, const std::string& seat, const std::vector<Order>& orders)
    : parts_(game.parts()),
      ledger_state_(game.context().ledger_state),
      context_{ledger_state_, game.context().time, game.context().actor, game.context().viewer},
      update_(GameUpdate(parts_, *this).As(seat)),
      orders_(orders) {
  context_.scripts = game.context().scripts;
  verdicts_ = Attempt(update_, orders);
  game.context().scripts = context_.scripts;
}

bool Trial::Extend(const GameView& game, const std::vector<Order>& orders) {
  if (game.seat() != update_.seat() ||
      std::ranges::mismatch(orders_, orders).in1 != orders_.end()) {
    return false;
  }
  context_.time = game.context().time;
  context_.actor = game.context().actor;
  context_.viewer = game.context().viewer;
  context_.scripts = game.context().scripts;
  parts_.TakeStateOf(Orders::In(game));
  const std::span<const Order> more = std::span(orders).subspan(orders_.size());
  std::ranges::move(Attempt(update_, more), std::back_inserter(verdicts_));
  orders_.insert(orders_.end(), more.begin(), more.end());
  return true;
}

void Trial::Emit(const google::protobuf::Message& event, const v1::Audience&,
                 const Postings& postings) {
  // Only a bug could make these fail, and the ledger reports it when the orders open.
  ledger_state_.books.Post({postings.begin(), postings.end()}).IgnoreError();
  parts_.Apply(event, ledger_state_.turn).IgnoreError();
}

int Trial::Roll(Dice dice, const Purpose&, const std::string&, const v1::Audience&) {
  return dice.count;
}

std::unique_ptr<Trial> TrialCache::Take(const GameView& game, const std::vector<Order>& orders) {
  std::unique_ptr<Trial> trial = Swap(nullptr);
  if (trial != nullptr && trial->Extend(game, orders)) return trial;
  return std::make_unique<Trial>(game, game.seat(), orders);
}

std::unique_ptr<Trial> TrialCache::Swap(std::unique_ptr<Trial> trial) {
  const std::lock_guard lock(mutex_);
  return std::exchange(trial_, std::move(trial));
}

}  // namespace muster::rules::orders

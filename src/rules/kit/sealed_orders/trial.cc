#include "rules/kit/sealed_orders/trial.h"

#include "rules/kit/sealed_orders/orders.h"

namespace muster::rules::orders {

Trial::Trial(const GameView& game, const std::string& seat, const std::vector<Order>& orders)
    : parts_(game.parts()),
      ledger_state_(game.context().ledger_state),
      context_{ledger_state_, game.context().time, game.context().actor, game.context().viewer},
      update_(GameUpdate(parts_, *this).As(seat)) {
  verdicts_ = Attempt(update_, orders);
}

void Trial::Emit(const google::protobuf::Message& event, const v1::Audience&,
                 const Postings& postings) {
  google::protobuf::Any packed;
  packed.PackFrom(event);
  // Only a bug could make these fail, and the ledger reports it when the orders open.
  ledger_state_.books.Post({postings.begin(), postings.end()}).IgnoreError();
  parts_.Apply(packed, ledger_state_.turn).IgnoreError();
}

int Trial::Roll(Dice dice, const std::string&, const std::string&, const v1::Audience&) {
  return dice.count;
}

}  // namespace muster::rules::orders

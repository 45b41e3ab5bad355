#pragma once

#include <string>
#include <vector>

#include "rules/kit/core/context.h"
#include "rules/kit/sealed_orders/orders.h"

namespace muster::rules::orders {

// The game as one seat's sealed orders would leave it, if no one else had given any. It rests on
// that seat's secrets alone, so whatever is judged against it may be told to that seat.
class Trial final : private Decision {
 public:
  Trial(const GameView& game, const std::string& seat)
      : Trial(game, seat, Orders::In(game).SealedBy(seat)) {}
  // With only some of them.
  Trial(const GameView& game, const std::string& seat, const std::vector<Order>& orders);

  const GameView& game() const { return update_; }
  // Whether each of the orders would be carried out.
  const std::vector<Verdict>& verdicts() const { return verdicts_; }

 private:
  const Context& context() const override { return context_; }
  void Emit(const google::protobuf::Message& event, const v1::Audience& audience,
            const Postings& postings) override;

  // A sealed order does none of these; the rule system does, once all have been carried out.
  int Roll(Dice, const std::string&, const std::string&, const v1::Audience&) override;
  void Reveal() override {}
  void OpenDispute(const std::string&) override {}

  Parts parts_;
  LedgerState ledger_state_;
  Context context_;
  GameUpdate update_;
  std::vector<Verdict> verdicts_;
};

}  // namespace muster::rules::orders

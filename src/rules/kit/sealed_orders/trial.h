#pragma once

#include <memory>
#include <mutex>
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

  // Makes it the trial of `orders`, if they begin with those that it has carried out for that seat.
  // `game` must differ from the game that it was made from only in its sealed orders.
  bool Extend(const GameView& game, const std::vector<Order>& orders);

 private:
  const Context& context() const override { return context_; }
  void Emit(const google::protobuf::Message& event, const v1::Audience& audience,
            const Postings& postings) override;

  // A sealed order does none of these; the rule system does, once all have been carried out.
  int Roll(Dice, const Purpose&, const std::string&, const v1::Audience&) override;
  void Reveal() override {}
  void OpenDispute(const std::string&) override {}
  bool is_trial() const override { return true; }

  Parts parts_;
  LedgerState ledger_state_;
  Context context_;
  GameUpdate update_;
  std::vector<Order> orders_;
  std::vector<Verdict> verdicts_;
};

// Keeps the latest trial of a game, so that each of a seat's orders is carried out once and not
// again for each later one. Any thread may use it.
class TrialCache {
 public:
  // The trial of the acting seat's `orders`, none of which comes last in the turn.
  std::unique_ptr<Trial> Take(const GameView& game, const std::vector<Order>& orders);
  void Keep(std::unique_ptr<Trial> trial) { Swap(std::move(trial)); }

 private:
  std::unique_ptr<Trial> Swap(std::unique_ptr<Trial> trial);

  std::mutex mutex_;
  std::unique_ptr<Trial> trial_;
};

}  // namespace muster::rules::orders

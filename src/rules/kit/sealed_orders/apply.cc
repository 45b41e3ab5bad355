// What each event does to the state.

#include <stdexcept>

#include "rules/kit/sealed_orders/orders.h"

namespace muster::rules::orders {
namespace {

void ApplyTo(const pb::OrdersAsked& asked, State& state) {
  if (std::exchange(state.step, asked.step()) != asked.step()) {
    state.due = DueOf(asked);
  } else {
    for (const std::string& seat : asked.seats()) state.late[seat] = DueOf(asked);
  }
  state.awaited.insert(asked.seats().begin(), asked.seats().end());
}

// A latecomer keeps a deadline that is later still.
void ApplyTo(const pb::DeadlineMoved& moved, State& state) {
  state.due = DueOf(moved);
  std::erase_if(state.late, [&](const auto& own) { return own.second <= state.due; });
}

void ApplyTo(const pb::OrderSealed& sealed, State& state) {
  state.sealed[sealed.seat()].emplace_back(sealed.command());
}

void ApplyTo(const pb::OrderCancelled& cancelled, State& state) {
  std::vector<Order>& orders = state.sealed.at(cancelled.seat());
  // A draft can outlast the orders that it was made on top of.
  if (orders.at(cancelled.order() - 1) != Order(cancelled.command())) {
    throw std::out_of_range("another order has that number");
  }
  orders.erase(orders.begin() + (cancelled.order() - 1));
  if (orders.empty()) state.sealed.erase(cancelled.seat());
}

void ApplyTo(const pb::Readied& readied, State& state) {
  (readied.ready() ? state.awaited : state.ready).erase(readied.seat());
  (readied.ready() ? state.ready : state.awaited).insert(readied.seat());
}

void ApplyTo(const pb::Excused& excused, State& state) {
  state.awaited.erase(excused.seat());
  state.ready.erase(excused.seat());
  state.sealed.erase(excused.seat());
}

void ApplyTo(const pb::OrdersOpened&, State& state) { state = {.phase = state.phase}; }

void ApplyTo(const pb::OrderLapsed&, State&) {}

}  // namespace

void Orders::ApplyEvent(const pb::Event& event, int turn, State& state) {
  if (event.has_orders_asked() && state.step == pb::STEP_UNSPECIFIED) {
    state.phase = {turn, turn == state.phase.turn ? state.phase.number + 1 : 1};
  }
  Visit(event, [&](const auto& what) { ApplyTo(what, state); });
}

}  // namespace muster::rules::orders

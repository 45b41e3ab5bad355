#include "ledger/write/amending/missing_commands.h"

#include <algorithm>

#include "ledger/access/filter.h"
#include "ledger/read/forms.h"
#include "ledger/write/amending/replacement.h"

namespace muster::ledger {
namespace {

// Nothing if the caller may not act for that seat.
std::optional<v1::Form> FirstFormFor(const v1::Waiting& waiting, absl::Time time,
                                     const Transaction& transaction) {
  const Position& position = transaction.position();
  const Caller& caller = transaction.caller();
  const auto seat =
      ActFor(caller, position.settings(), waiting.seat().empty() ? "referee" : waiting.seat());
  if (!seat.ok()) return std::nullopt;
  for (const std::string& name : waiting.verbs()) {
    v1::Order order = waiting.order();
    order.set_verb(name);
    const auto verb = position.game().VerbOf(order);
    if (!verb.ok()) continue;
    const Context context =
        position.ContextFor(time, ActorOf(caller, **verb, *seat), caller.viewer);
    v1::Form form = FormAt(position, context, order, **verb);
    if (!form.has_unavailable()) return form;
  }
  return std::nullopt;
}

// Whether what is awaited is the command that did begin the turn after that of `refused`.
bool BeginsNextTurn(const v1::Waiting& waiting, const v1::Entry& refused, const History& history) {
  const Log& log = history.log();
  const int64_t end = log.EndOfTurn(log.row(refused.number()).turn);
  if (end == log.tip()) return false;
  const int64_t next = log.TipMoveBetween(log.tip(), end).voided.front();
  const auto verb = VerbOf(history.position()->game(), log[next].Parse().play().command());
  return verb.ok() && std::ranges::count(waiting.verbs(), (*verb)->name) > 0;
}

}  // namespace

std::vector<v1::MissingCommand> MissingBefore(const v1::Entry& refused,
                                              const Transaction& transaction) {
  const History& history = transaction.history();
  const absl::Time time = TimeOf(refused);
  const Viewer& viewer = transaction.caller().viewer;
  const auto waited_for = [&](const v1::Waiting& now, int64_t after) {
    const std::shared_ptr<const Position> then = history.PositionAfter(after);
    return then->ledger_state().turn == transaction.position().ledger_state().turn &&
           std::ranges::any_of(ShowWaiting(*then, time, viewer), [&](const v1::Waiting& waiting) {
             return waiting.seat() == now.seat() && waiting.what() == now.what();
           });
  };

  std::vector<v1::MissingCommand> all;
  for (const v1::Waiting& waiting : ShowWaiting(transaction.position(), time, viewer)) {
    // If the turn has ended without its last commands, as it did with them, nothing is missing.
    if (waited_for(waiting, refused.play().parent()) ||
        (waiting.seat().empty() && waited_for(waiting, refused.number())) ||
        BeginsNextTurn(waiting, refused, history)) {
      continue;
    }
    v1::MissingCommand& missing = all.emplace_back();
    missing.set_after(refused.play().parent());
    *missing.mutable_waiting() = waiting;
    if (auto form = FirstFormFor(waiting, time, transaction))
      *missing.mutable_form() = *std::move(form);
  }
  return all;
}

}  // namespace muster::ledger

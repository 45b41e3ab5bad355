#include "ledger/read/accounts.h"

#include <vector>

#include "base/name_lookup.h"
#include "base/status.h"

namespace muster::ledger {

Balances BalancesOf(const Game& game, const LedgerState& ledger_state, absl::Time time) {
  Balances balances;
  for (const v1::Balance& holding : game.Holdings({ledger_state, time})) {
    balances[holding.account()] = holding;
  }
  for (const auto& [account, total] : ledger_state.books.totals()) {
    v1::Balance& balance = balances[account];
    balance.set_account(account);
    balance.set_amount(total.amount);
    balance.set_unit(total.unit);
    balance.set_currency(total.currency);
  }
  return balances;
}

absl::StatusOr<v1::Balance> MatchAccount(const Balances& balances, const std::string& typed) {
  std::vector<Named> known;
  for (const auto& [account, balance] : balances) known.push_back({account, balance.title()});
  ASSIGN_OR_RETURN(const std::string account, MatchName(typed, known, "account"));
  return balances.at(account);
}

absl::StatusOr<v1::Balance> MatchAccount(const History& history, const ResolvedMoment& resolved,
                                         const std::string& typed) {
  Balances balances =
      BalancesOf(resolved.position->game(), resolved.position->ledger_state(), resolved.time);
  for (const auto& [account, index] : history.accounts()) {
    if (balances.contains(account)) continue;
    balances[account].set_account(account);
    balances[account].set_unit(index.unit);
    balances[account].set_currency(index.currency);
  }
  return MatchAccount(balances, typed);
}

}  // namespace muster::ledger

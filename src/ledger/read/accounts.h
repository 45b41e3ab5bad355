// The accounts of a position, as people name and read them.
#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "ledger/log/history.h"

namespace muster::ledger {

using Balances = std::map<std::string, v1::Balance>;

// Every account that has been posted to, and every holding in use. Totals are public.
Balances BalancesOf(const Game& game, const LedgerState& ledger_state, absl::Time time);

// The account that `typed` means, by its name or its title.
absl::StatusOr<v1::Balance> MatchAccount(const Balances& balances, const std::string& typed);

// The same at a moment. An account that exists only at other moments has a balance of 0.
absl::StatusOr<v1::Balance> MatchAccount(const History& history, const ResolvedMoment& resolved,
                                         const std::string& typed);

}  // namespace muster::ledger

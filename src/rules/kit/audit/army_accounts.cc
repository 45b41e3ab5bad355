#include "rules/kit/audit/army_accounts.h"

#include "absl/container/flat_hash_set.h"
#include "text/english.h"

namespace muster::rules {

void AuditArmyAccounts(const GameView& game, Discrepancies& found) {
  if (!game.KeepsArmyAccounts()) return;
  absl::flat_hash_set<std::string> on_the_map;
  for (const ArmyInfo& army : game.map().Armies()) {
    const Account account = ArmyAccount(army.id);
    on_the_map.insert(account.name);
    if (game.Balance(account) == 0 && !game.ended() &&
        !game.hooks().army_limits->MayBeEmpty(game, army.id)) {
      found.push_back({account.name, "the army is on the map, but has no points"});
    }
  }
  const Books& books = game.context().ledger_state.books;
  for (const auto& [account, total] : books.totals().WithPrefix(ArmyAccount("").name)) {
    if (total.amount != 0 && !on_the_map.contains(account)) {
      found.push_back({account, "the army is destroyed, but has " + Count(total.amount, "point")});
    }
  }
}

}  // namespace muster::rules

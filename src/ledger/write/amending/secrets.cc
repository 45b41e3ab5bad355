#include "ledger/write/amending/secrets.h"

#include "absl/strings/str_cat.h"
#include "ledger/write/amending/replacement.h"
#include "ledger/write/submit.h"

namespace muster::ledger {
namespace {

// It goes by the verb, so that it does not tell whether any orders were sent.
bool MaySendUnseenOrders(const v1::Entry& entry, const Transaction& transaction) {
  const auto verb = VerbOf(transaction.position().game(), entry.play().command());
  return verb.ok() && (*verb)->drafting == Drafting::kSendsOwn &&
         !transaction.caller().viewer.Sees(Only(entry.actor().seat()));
}

}  // namespace

absl::Status CheckSeesSecrets(const std::vector<int64_t>& affected,
                              const Transaction& transaction) {
  const Caller& caller = transaction.caller();
  if (caller.viewer.sees_everything) return absl::OkStatus();
  for (const int64_t number : affected) {
    const v1::Entry entry = transaction.history().log()[number].Parse();
    if (entry.play().reveals() || !caller.viewer.Sees(entry.play().command_audience()) ||
        MaySendUnseenOrders(entry, transaction)) {
      return RequireSeesEverything(caller,
                                   absl::StrCat("amend across the secret in ", Ref(number)));
    }
  }
  return absl::OkStatus();
}

}  // namespace muster::ledger

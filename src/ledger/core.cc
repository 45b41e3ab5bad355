#include "ledger/core.h"

#include <openssl/crypto.h>

#include <utility>

#include "crypto/crypto.h"

namespace muster::ledger {
namespace {

LedgerOptions WithDefaults(LedgerOptions options) {
  if (!options.random) options.random = RandomBytes;
  return options;
}

}  // namespace

LedgerCore::LedgerCore(Store& store, const Rulebook& rulebook, LedgerOptions options)
    : store_(store),
      rulebook_(rulebook),
      options_(WithDefaults(std::move(options))),
      owner_token_hash_(Sha256(options_.owner_token)),
      campaigns_(store, rulebook, options_),
      tip_poller_(store, campaigns_) {}

bool LedgerCore::IsConfiguredOwnerToken(const std::string& token) const {
  return !token.empty() &&
         CRYPTO_memcmp(Sha256(token).data(), owner_token_hash_.data(), kHashBytes) == 0;
}

absl::Status LedgerCore::NoteBackup() {
  backed_up_ = true;
  return store_.WasBackedUp().value_or(false) ? absl::OkStatus() : store_.NoteBackup();
}

absl::StatusOr<bool> LedgerCore::WasBackedUp() const {
  if (backed_up_) return true;
  absl::StatusOr<bool> noted = store_.WasBackedUp();
  return noted.ok() ? noted : StoreFailure(noted.status());
}

}  // namespace muster::ledger

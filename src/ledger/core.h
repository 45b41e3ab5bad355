// What a Ledger shares with its Sessions.
#pragma once

#include <atomic>
#include <string>

#include "ledger/access/token_cache.h"
#include "ledger/campaigns/campaign_cache.h"
#include "ledger/campaigns/tip_poller.h"
#include "muster/ledger_options.h"

namespace muster::ledger {

// Every method may be called from any thread.
class LedgerCore {
 public:
  LedgerCore(Store& store, const Rulebook& rulebook, LedgerOptions options);

  Store& store() const { return store_; }
  const Rulebook& rulebook() const { return rulebook_; }
  const LedgerOptions& options() const { return options_; }
  CampaignCache& campaigns() { return campaigns_; }
  TokenCache& tokens() { return tokens_; }
  TipPoller& tip_poller() { return tip_poller_; }

  // Whether it is the token in the options. The time taken does not depend on how much matches.
  bool IsConfiguredOwnerToken(const std::string& token) const;

  // As the store's, but a note that the store could not write is kept in memory.
  absl::Status NoteBackup();
  absl::StatusOr<bool> WasBackedUp() const;

 private:
  Store& store_;
  const Rulebook& rulebook_;
  const LedgerOptions options_;
  const std::string owner_token_hash_;
  std::atomic<bool> backed_up_ = false;
  TokenCache tokens_;
  CampaignCache campaigns_;
  TipPoller tip_poller_;
};

}  // namespace muster::ledger

// The campaigns of one server: finding them, founding them, and keeping the busy ones loaded.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "ledger/campaigns/campaign.h"
#include "muster/ledger.h"

namespace muster::ledger {

v1::Campaign ShowCampaign(const store::v1::CampaignRow& row);

// Every method may be called from any thread.
class Shelf {
 public:
  Shelf(Store& store, const Rulebook& rulebook, LedgerOptions options);

  Store& store() const { return store_; }
  const Rulebook& rulebook() const { return rulebook_; }
  const LedgerOptions& options() const { return options_; }

  // Loads it if need be, holding up no other. There is never more than one Campaign for an id.
  // NOT_FOUND if there is no such campaign.
  absl::StatusOr<std::shared_ptr<Campaign>> Get(const std::string& id);

  // The row for a campaign that `request` would found.
  absl::StatusOr<store::v1::CampaignRow> NewRow(const std::string& name,
                                                const v1::Request& request) const;
  // Whether an earlier try of the same request founded it. ALREADY_EXISTS if another did.
  absl::StatusOr<bool> IsFounded(const store::v1::CampaignRow& row) const;
  // Writes a new campaign whole. It is no failure if a twin of the request got there first.
  absl::Status Found(const store::v1::CampaignRow& row, Write write);

  // As the store's, but a note that it could not write is kept in memory.
  absl::Status NoteBackup();
  absl::StatusOr<bool> WasBackedUp() const;

  // Over a shared store, another program may replace the owner's token. The flag is then set, and
  // every watcher is woken, for as long as anyone holds it.
  using Replaced = std::shared_ptr<const std::atomic<bool>>;
  Replaced FollowOwnerToken(const std::string& token);

 private:
  struct Slot {
    std::shared_ptr<Campaign> campaign;
    int64_t last_use = 0;
  };

  // Null unless it is on the shelf.
  std::shared_ptr<Campaign> Take(const std::string& id);
  std::shared_ptr<Campaign> Shelve(store::v1::CampaignRow row);
  // The one that its watchers hold, if it has any. Called under `mutex_`.
  std::shared_ptr<Bell> BellOf(const std::string& id);

  // Brings other servers' entries to this one's watchers, until told to stop.
  void FollowOthers(const std::stop_token& stop);
  std::vector<std::shared_ptr<Campaign>> Watched();
  // Whether it found one that has been replaced.
  bool CheckOwnerTokens();

  Store& store_;
  const Rulebook& rulebook_;
  LedgerOptions options_;
  std::atomic<bool> backed_up_ = false;

  std::mutex mutex_;
  absl::flat_hash_map<std::string, Slot> slots_;
  absl::flat_hash_map<std::string, std::weak_ptr<Bell>> bells_;
  int64_t uses_ = 0;
  std::map<std::string, std::shared_ptr<std::atomic<bool>>> owner_tokens_;  // By hash.

  std::jthread follower_;  // Runs only over a shared store. It is last, so that it stops first.
};

}  // namespace muster::ledger

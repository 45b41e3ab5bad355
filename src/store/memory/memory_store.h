// A store that forgets everything when it is destroyed, for tests and simulations.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "muster/store.h"

namespace muster {

// Keeps every promise of Store but durability. A `visit` function may call the store.
class MemoryStore : public Store {
 public:
  absl::Status Append(const Write& write) override;
  absl::StatusOr<store::v1::CampaignRow> ReadCampaign(const std::string& id) override;
  absl::StatusOr<store::v1::TokenRow> ReadToken(const std::string& token_hash) override;
  absl::StatusOr<std::string> ReadBlob(const std::string& campaign, BlobKind kind,
                                       const std::string& sha256) override;
  absl::StatusOr<std::vector<store::v1::CampaignRow>> ListCampaigns(const std::string& after,
                                                                    int limit) override;
  absl::StatusOr<StoredDocument> ReadDrafts(const std::string& campaign) override;
  absl::StatusOr<StoredDocument> ReadNotifications(const std::string& campaign) override;
  absl::Status WriteNotifications(const std::string& campaign, const StoredDocument& next) override;
  absl::StatusOr<std::map<std::string, int64_t>> ListNotifications() override;
  absl::StatusOr<int64_t> ReadHead(const std::string& campaign) override;
  absl::Status ReadEntries(const std::string& campaign, int64_t after,
                           const std::function<absl::Status(StoredEntry)>& visit) override;
  absl::Status ReadTokens(
      const std::function<absl::Status(const store::v1::TokenRow&)>& visit) override;
  absl::Status NoteBackup() override;
  absl::StatusOr<bool> WasBackedUp() override;

 private:
  struct StoredCampaign {
    store::v1::CampaignRow row;
    std::vector<StoredEntry> entries;
    std::map<std::pair<BlobKind, std::string>, std::string> blobs;
    StoredDocument drafts;
    StoredDocument notifications;
  };

  std::optional<StoredEntry> EntryAfter(const std::string& campaign, int64_t after);

  std::mutex mutex_;  // TSan cannot see inside the absl::Mutex that Debian builds.
  std::map<std::string, StoredCampaign> campaigns_;
  std::map<std::string, store::v1::TokenRow> tokens_;
  std::atomic<bool> backed_up_ = false;
};

}  // namespace muster

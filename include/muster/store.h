// The one seam to durable storage.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "muster/lazy_file.h"
#include "muster/shared_bytes.h"
#include "muster/store/v1/store.pb.h"

namespace muster {

// An entry as it is stored. A store never looks inside `bytes`.
struct StoredEntry {
  int64_t number = 0;
  SharedBytes bytes;
  std::string hash;  // Its link in the chain: 32 bytes.
};

// The two kinds of thing that a campaign keeps under their SHA-256. They are kept apart so that no
// request for a file can fetch a seed.
enum class BlobKind { kSeed, kAttachment };

struct Blob {
  BlobKind kind = BlobKind::kAttachment;
  std::string sha256;
  std::string content;
};

// Something that a campaign keeps beside its log, and that is replaced whole: its drafts of sealed
// orders, or its notifications. A store never looks inside `bytes`.
struct StoredDocument {
  int64_t revision = 0;  // How many times it has been written.
  std::string bytes;
};

inline bool IsDeleted(const store::v1::CampaignRow& row) { return row.deleted_entries() > 0; }

inline const std::string& NameOf(const store::v1::CampaignRow& row) {
  return row.renamed_to().empty() ? row.name() : row.renamed_to();
}

// All that one request does to one campaign.
struct Write {
  std::string campaign;
  // Set to create the campaign, whose first entry is then number 1. If the row has
  // `deleted_entries` it replaces the campaign instead, whose entries, documents and blobs are
  // erased, and the write holds nothing else but `follows`.
  std::optional<store::v1::CampaignRow> create;
  // Set to replace the row of a campaign that exists. Only with `entries`.
  std::optional<store::v1::CampaignRow> row;
  // Numbered on from the head. There may be none if `drafts` is set and `create` is not.
  std::vector<StoredEntry> entries;
  std::vector<Blob> blobs;
  // Only with `create`: more attachments, which the store reads one at a time. Reading one may call
  // the store.
  std::vector<LazyFile> files;
  std::vector<store::v1::TokenRow> tokens;
  // The hashes of attachments to erase, so that no file of the store holds their bytes any more.
  std::vector<std::string> erased;
  // If set, the bytes that replace the campaign's drafts, as their next revision.
  std::optional<std::string> drafts;
  // Only with `create`: its notifications, as their first revision.
  std::optional<std::string> notifications;
  // If set, the revision of the drafts that this write was planned on.
  std::optional<int64_t> drafts_revision;
  // If set, the hash of the entry that these follow. A shared store checks that its head has this
  // hash, since a careless failover can leave another entry under the same number.
  std::string follows;

  bool deletes() const { return create.has_value() && IsDeleted(*create); }
};

// A campaign's last entry, and the revision of its drafts.
struct Tip {
  int64_t number = 0;
  std::string hash;
  int64_t drafts_revision = 0;

  bool operator==(const Tip&) const = default;
};

// Every method may be called from any thread, and all but `StartAppend` block. Any may fail with
// UNAVAILABLE when the disk does, or with DATA_LOSS for what is damaged. Campaign ids hold no '/'
// and no zero byte.
class Store {
 public:
  virtual ~Store() = default;

  // Writes all of `write` or none of it, and returns OK only once it would survive a power cut.
  // Fails with ALREADY_EXISTS if it creates a campaign that exists, and with ABORTED if its first
  // entry does not follow the head or the drafts are at another revision. If one of its `files`
  // cannot be read, that is its failure. After any other failure it may or may not have been
  // written: read the head and the drafts again before going on.
  virtual absl::Status Append(const Write& write) = 0;

  // As `Append`, but it may return first. It calls `done` on any thread, where that may start
  // another but must not block. `write` must last until then.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): other stores keep `done`.
  virtual void StartAppend(const Write& write, std::function<void(absl::Status)> done) {
    done(Append(write));
  }

  // NOT_FOUND if there is none. A deleted campaign still has its row and its tokens.
  virtual absl::StatusOr<store::v1::CampaignRow> ReadCampaign(const std::string& id) = 0;
  virtual absl::StatusOr<store::v1::TokenRow> ReadToken(const std::string& token_hash) = 0;
  virtual absl::StatusOr<std::string> ReadBlob(const std::string& campaign, BlobKind kind,
                                               const std::string& sha256) = 0;

  // Revision 0, and empty, if the campaign has never had any.
  virtual absl::StatusOr<StoredDocument> ReadDrafts(const std::string& campaign) = 0;

  // The same for its notifications.
  virtual absl::StatusOr<StoredDocument> ReadNotifications(const std::string& campaign) = 0;
  // Makes `next` durable. ABORTED unless it is the revision after the stored one, of a campaign
  // that exists and is not deleted.
  virtual absl::Status WriteNotifications(const std::string& campaign,
                                          const StoredDocument& next) = 0;
  // By campaign, the revision of each that has any.
  virtual absl::StatusOr<std::map<std::string, int64_t>> ListNotifications() = 0;

  // Up to `limit` campaigns whose ids sort after `after`, in order, deleted ones too.
  virtual absl::StatusOr<std::vector<store::v1::CampaignRow>> ListCampaigns(
      const std::string& after, int limit) = 0;

  // The number of the last entry appended, which is kept apart from the entries so that a lost
  // tail shows. NOT_FOUND if there is no such campaign.
  virtual absl::StatusOr<int64_t> ReadHead(const std::string& campaign) = 0;

  // Hands `visit` each stored entry numbered above `after`, in order, until it fails.
  virtual absl::Status ReadEntries(const std::string& campaign, int64_t after,
                                   const std::function<absl::Status(StoredEntry)>& visit) = 0;

  // Hands `visit` every token of every campaign, in any order, until it fails.
  virtual absl::Status ReadTokens(
      const std::function<absl::Status(const store::v1::TokenRow&)>& visit) = 0;

  // Notes for good that a backup has been taken, which leaves no entry in any campaign.
  virtual absl::Status NoteBackup() = 0;
  virtual absl::StatusOr<bool> WasBackedUp() = 0;

  // Whether other servers append to it too. The answer never changes. In such a store every read
  // shows all that any server has had acknowledged, and `ReadToken` also knows the owner's token,
  // as a row with no campaign.
  virtual bool IsShared() const { return false; }

  // The tips of those of `campaigns` that exist. Only a shared store is asked.
  virtual absl::StatusOr<std::map<std::string, Tip>> ReadTips(
      const std::vector<std::string>& /*campaigns*/) {
    return absl::UnimplementedError("this store is not shared");
  }
};

}  // namespace muster

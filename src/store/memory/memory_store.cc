#include "store/memory/memory_store.h"

#include <algorithm>

#include "base/status.h"
#include "store/validation.h"

namespace muster {

absl::Status MemoryStore::Append(const Write& write) {
  std::vector<Blob> blobs = write.blobs;
  for (const LazyFile& file : write.files) {
    ASSIGN_OR_RETURN(std::string content, file.read());
    blobs.push_back({BlobKind::kAttachment, file.sha256, std::move(content)});
  }

  const std::lock_guard lock(mutex_);
  std::optional<Tip> tip;
  if (const auto found = campaigns_.find(write.campaign); found != campaigns_.end()) {
    const StoredCampaign& stored = found->second;
    tip = Tip{std::ssize(stored.entries), stored.entries.empty() ? "" : stored.entries.back().hash,
              stored.drafts.revision};
  }
  RETURN_IF_ERROR(store::CheckWrite(write, tip));

  StoredCampaign& stored = campaigns_[write.campaign];
  if (write.create.has_value()) stored = {.row = *write.create};
  if (write.row.has_value()) stored.row = *write.row;
  stored.entries.insert(stored.entries.end(), write.entries.begin(), write.entries.end());
  for (Blob& blob : blobs) stored.blobs[{blob.kind, blob.sha256}] = std::move(blob.content);
  for (const store::v1::TokenRow& token : write.tokens) tokens_[token.token_hash()] = token;
  for (const std::string& sha256 : write.erased) {
    stored.blobs.erase({BlobKind::kAttachment, sha256});
  }
  if (write.drafts.has_value()) stored.drafts = {stored.drafts.revision + 1, *write.drafts};
  if (write.notifications.has_value()) stored.notifications = {1, *write.notifications};
  return absl::OkStatus();
}

absl::StatusOr<store::v1::CampaignRow> MemoryStore::ReadCampaign(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto stored = campaigns_.find(id);
  if (stored == campaigns_.end()) return store::NoSuchCampaign(id);
  return stored->second.row;
}

absl::StatusOr<store::v1::TokenRow> MemoryStore::ReadToken(const std::string& token_hash) {
  const std::lock_guard lock(mutex_);
  const auto token = tokens_.find(token_hash);
  if (token == tokens_.end()) return store::NoSuchToken();
  return token->second;
}

absl::StatusOr<std::string> MemoryStore::ReadBlob(const std::string& campaign, BlobKind kind,
                                                  const std::string& sha256) {
  const std::lock_guard lock(mutex_);
  const auto stored = campaigns_.find(campaign);
  if (stored == campaigns_.end()) return store::NoSuchBlob(campaign, kind);
  const auto blob = stored->second.blobs.find({kind, sha256});
  if (blob == stored->second.blobs.end()) return store::NoSuchBlob(campaign, kind);
  return blob->second;
}

absl::StatusOr<std::vector<store::v1::CampaignRow>> MemoryStore::ListCampaigns(
    const std::string& after, int limit) {
  const std::lock_guard lock(mutex_);
  std::vector<store::v1::CampaignRow> rows;
  for (auto stored = campaigns_.upper_bound(after);
       stored != campaigns_.end() && std::ssize(rows) < limit; ++stored) {
    rows.push_back(stored->second.row);
  }
  return rows;
}

absl::StatusOr<StoredDocument> MemoryStore::ReadDrafts(const std::string& campaign) {
  const std::lock_guard lock(mutex_);
  const auto stored = campaigns_.find(campaign);
  return stored == campaigns_.end() ? StoredDocument() : stored->second.drafts;
}

absl::StatusOr<StoredDocument> MemoryStore::ReadNotifications(const std::string& campaign) {
  const std::lock_guard lock(mutex_);
  const auto stored = campaigns_.find(campaign);
  return stored == campaigns_.end() ? StoredDocument() : stored->second.notifications;
}

absl::Status MemoryStore::WriteNotifications(const std::string& campaign,
                                             const StoredDocument& next) {
  const std::lock_guard lock(mutex_);
  const auto stored = campaigns_.find(campaign);
  if (stored == campaigns_.end() || IsDeleted(stored->second.row) ||
      next.revision != stored->second.notifications.revision + 1) {
    return store::NotificationsChanged();
  }
  stored->second.notifications = next;
  return absl::OkStatus();
}

absl::StatusOr<std::map<std::string, int64_t>> MemoryStore::ListNotifications() {
  const std::lock_guard lock(mutex_);
  std::map<std::string, int64_t> revisions;
  for (const auto& [id, stored] : campaigns_) {
    if (stored.notifications.revision > 0) revisions[id] = stored.notifications.revision;
  }
  return revisions;
}

absl::StatusOr<int64_t> MemoryStore::ReadHead(const std::string& campaign) {
  const std::lock_guard lock(mutex_);
  const auto stored = campaigns_.find(campaign);
  if (stored == campaigns_.end() || IsDeleted(stored->second.row))
    return store::NoSuchCampaign(campaign);
  return std::ssize(stored->second.entries);
}

absl::Status MemoryStore::ReadEntries(const std::string& campaign, int64_t after,
                                      const std::function<absl::Status(StoredEntry)>& visit) {
  for (after = std::max<int64_t>(after, 0);; ++after) {
    std::optional<StoredEntry> entry = EntryAfter(campaign, after);
    if (!entry.has_value()) return absl::OkStatus();
    RETURN_IF_ERROR(visit(*std::move(entry)));
  }
}

absl::Status MemoryStore::ReadTokens(
    const std::function<absl::Status(const store::v1::TokenRow&)>& visit) {
  std::unique_lock lock(mutex_);
  const auto tokens = tokens_;
  lock.unlock();
  for (const auto& [hash, row] : tokens) RETURN_IF_ERROR(visit(row));
  return absl::OkStatus();
}

absl::Status MemoryStore::NoteBackup() {
  backed_up_ = true;
  return absl::OkStatus();
}

absl::StatusOr<bool> MemoryStore::WasBackedUp() { return backed_up_.load(); }

std::optional<StoredEntry> MemoryStore::EntryAfter(const std::string& campaign, int64_t after) {
  const std::lock_guard lock(mutex_);
  const auto stored = campaigns_.find(campaign);
  if (stored == campaigns_.end() || after >= std::ssize(stored->second.entries)) {
    return std::nullopt;
  }
  return stored->second.entries[after];
}

}  // namespace muster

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
  if (const auto found = logs_.find(write.campaign); found != logs_.end()) {
    const Log& log = found->second;
    tip = Tip{std::ssize(log.entries), log.entries.back().hash, log.drafts.revision};
  }
  RETURN_IF_ERROR(store::CheckWrite(write, tip));

  Log& log = logs_[write.campaign];
  if (write.create.has_value()) log.row = *write.create;
  log.entries.insert(log.entries.end(), write.entries.begin(), write.entries.end());
  for (Blob& blob : blobs) log.blobs[{blob.kind, blob.sha256}] = std::move(blob.content);
  for (const store::v1::TokenRow& token : write.tokens) tokens_[token.token_hash()] = token;
  for (const std::string& sha256 : write.erased) log.blobs.erase({BlobKind::kAttachment, sha256});
  if (write.drafts.has_value()) log.drafts = {log.drafts.revision + 1, *write.drafts};
  return absl::OkStatus();
}

absl::StatusOr<store::v1::CampaignRow> MemoryStore::ReadCampaign(const std::string& id) {
  const std::lock_guard lock(mutex_);
  const auto log = logs_.find(id);
  if (log == logs_.end()) return store::NoSuchCampaign(id);
  return log->second.row;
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
  const auto log = logs_.find(campaign);
  if (log == logs_.end()) return store::NoSuchBlob(campaign, kind);
  const auto blob = log->second.blobs.find({kind, sha256});
  if (blob == log->second.blobs.end()) return store::NoSuchBlob(campaign, kind);
  return blob->second;
}

absl::StatusOr<std::vector<store::v1::CampaignRow>> MemoryStore::ListCampaigns(
    const std::string& after, int limit) {
  const std::lock_guard lock(mutex_);
  std::vector<store::v1::CampaignRow> rows;
  for (auto log = logs_.upper_bound(after); log != logs_.end() && std::ssize(rows) < limit; ++log) {
    rows.push_back(log->second.row);
  }
  return rows;
}

absl::StatusOr<StoredDrafts> MemoryStore::ReadDrafts(const std::string& campaign) {
  const std::lock_guard lock(mutex_);
  const auto log = logs_.find(campaign);
  return log == logs_.end() ? StoredDrafts() : log->second.drafts;
}

absl::StatusOr<int64_t> MemoryStore::ReadHead(const std::string& campaign) {
  const std::lock_guard lock(mutex_);
  const auto log = logs_.find(campaign);
  if (log == logs_.end()) return store::NoSuchCampaign(campaign);
  return std::ssize(log->second.entries);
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
  const auto log = logs_.find(campaign);
  if (log == logs_.end() || after >= std::ssize(log->second.entries)) return std::nullopt;
  return log->second.entries[after];
}

}  // namespace muster

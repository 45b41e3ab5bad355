#include "ledger/campaigns/copies.h"

#include <algorithm>
#include <set>

#include "base/status.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

absl::Status CheckNotErased(const Campaign& campaign, const std::string& sha256) {
  const bool stored = campaign.WithHistory(
      [&](const History& history) { return history.log().attachments().IsStored(sha256); });
  if (stored) return absl::OkStatus();
  return Refuse("FILE_WITHDRAWN", "a file has been withdrawn since this copy was asked for")
      .Try("the same again, as a new request");
}

absl::StatusOr<std::string> ReadForCopy(Campaign& campaign, const std::string& sha256,
                                        int64_t entry) {
  absl::StatusOr<std::string> content = campaign.ReadAttachment(sha256);
  if (!absl::IsDataLoss(content.status())) return content;
  RETURN_IF_ERROR(CheckNotErased(campaign, sha256));
  return Refusal(content.status())
      .Prefix(absl::StrCat("in ", Ref(entry), ", "))
      .TryTyping("restoring a backup, or muster withdraw-file ", entry,
                 " to go on without the file");
}

}  // namespace

void AddCopied(const std::string& fork, Transaction& transaction) {
  if (transaction.history().records().secrets_are_open()) return;
  v1::Entry entry = transaction.NewEntry();
  entry.mutable_record()->mutable_copied()->set_fork(fork);
  transaction.AddRecord(std::move(entry));
}

std::vector<ChainedEntry> EntriesThrough(const Campaign& campaign, int64_t last) {
  return campaign.WithHistory([&](const History& history) {
    return std::vector<ChainedEntry>(history.log().entries().begin(),
                                     history.log().entries().begin() + last);
  });
}

absl::StatusOr<std::string> DraftsFor(const Campaign& campaign, const std::string& member) {
  ASSIGN_OR_RETURN(const ReadHandle handle, campaign.Read(member));
  return handle.caller.viewer.sees_everything ? handle.seat_drafts.SerializeOrders() : "";
}

absl::StatusOr<std::vector<LazyFile>> FilesOf(const std::shared_ptr<Campaign>& campaign,
                                              const AttachmentIndex& index) {
  std::vector<LazyFile> files;
  std::set<std::string> seen;
  for (const auto& [ref, file] : index.files()) {
    const std::string& sha256 = file.sha256;
    if (file.withdrawn_in != 0 || !seen.insert(sha256).second) continue;
    RETURN_IF_ERROR(CheckNotErased(*campaign, sha256));
    files.push_back({sha256, file.size, [campaign, sha256, entry = ref.entry] {
                       return ReadForCopy(*campaign, sha256, entry);
                     }});
  }
  return files;
}

void PrependLog(const Log& log, Write& write) {
  std::vector<StoredEntry> stored;
  stored.reserve(log.entries().size() + write.entries.size());
  for (const ChainedEntry& entry : log.entries()) {
    stored.push_back({std::ssize(stored) + 1, entry.bytes(), entry.hash()});
  }
  std::ranges::move(write.entries, std::back_inserter(stored));
  write.entries = std::move(stored);
}

}  // namespace muster::ledger

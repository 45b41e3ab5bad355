// Exporting a campaign, as an archive or as the log that one viewer sees.
#include <algorithm>

#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/attachments/picture_metadata.h"
#include "ledger/campaigns/copies.h"
#include "ledger/read/accounts.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

// An archive must hold each file as it was stored, even a picture that was stored with its
// metadata.
absl::Status CheckFitForAnyMember(const std::vector<LazyFile>& files,
                                  const AttachmentIndex& index) {
  for (const LazyFile& stored : files) {
    ASSIGN_OR_RETURN(const std::string content, stored.read());
    const absl::StatusOr<std::string> cleaned = RemovePictureMetadata("", content);
    if (cleaned.ok() && *cleaned == content) continue;
    const auto holder = std::ranges::find_if(index.files(), [&](const auto& file) {
      return file.second.sha256 == stored.sha256 && file.second.withdrawn_in == 0;
    });
    return Forbid("PICTURE_HAS_METADATA", "a picture in ", Ref(holder->first.entry),
                  " may say where it was taken, so only a referee may take an archive")
        .Try("asking its sender or a referee to withdraw it");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> ReadSeeds(const Campaign& campaign,
                                                   const LogEntries& entries) {
  RecordState records;
  for (const auto& log_entry : entries) records.Add(log_entry->entry);
  std::vector<std::string> seeds;
  for (const int64_t seeded_at : records.seedings()) {
    const v1::Seeded& seeded = entries[seeded_at - 1]->entry.record().seeded();
    for (const std::string& hash : {seeded.public_seed_hash(), seeded.private_seed_hash()}) {
      ASSIGN_OR_RETURN(seeds.emplace_back(), campaign.ReadBlob(BlobKind::kSeed, hash));
    }
  }
  return seeds;
}

}  // namespace
}  // namespace ledger

absl::StatusOr<Archive> Session::ExportArchive(const v1::ExportRequest& request) const {
  bool by_referee = true;  // Only a referee's request is ever recorded, and so retried.
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    RETURN_IF_ERROR(RequireSeesEverything(transaction.caller(), "take an archive"));
    by_referee = transaction.caller().is_referee();
    ledger::AddCopied("", transaction);
    if (!transaction.history().records().closed()) transaction.RotateSeeds();
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(
      const ledger::WriteResult result,
      campaign_->Write(member_, ledger::WriteOptionsOf(request, {.open = false}), plan));
  Archive archive;
  if (request.validate_only()) return archive;
  // It ends at its `Copied` record, and so holds neither of the seeds that follow.
  const ledger::LogEntries entries =
      ledger::EntriesThrough(*campaign_, result.head + (result.entries.empty() ? 0 : 1));
  archive.name = campaign_->row().name();
  ledger::AttachmentIndex index;
  for (const auto& log_entry : entries) {
    archive.entries.push_back(log_entry->bytes);
    index.Add(log_entry->entry);
  }
  archive.fingerprint = entries.back()->hash;
  ASSIGN_OR_RETURN(archive.drafts, ledger::DraftsFor(*campaign_, member_));
  ASSIGN_OR_RETURN(archive.seeds, ledger::ReadSeeds(*campaign_, entries));
  ASSIGN_OR_RETURN(archive.attachments, ledger::FilesOf(campaign_, index));
  if (!by_referee) RETURN_IF_ERROR(ledger::CheckFitForAnyMember(archive.attachments, index));
  return archive;
}

absl::StatusOr<VisibleLog> Session::ExportVisibleLog() const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  VisibleLog visible_log{campaign_->row().name(), handle.log().head()};
  // A copy of the log shares its entries, and holds up no write while it is read.
  visible_log.entry = [log = handle.log(), viewer = handle.caller.viewer](int64_t number) {
    return ShowEntry(log, number, viewer);
  };
  const ledger::Position& position = *handle.history.position();
  for (const auto& [account, balance] :
       ledger::BalancesOf(position.game(), position.ledger_state(), handle.now)) {
    visible_log.balances.push_back(balance);
  }
  return visible_log;
}

}  // namespace muster

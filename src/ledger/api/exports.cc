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
                                                   const std::vector<ChainedEntry>& entries,
                                                   const RecordState& records) {
  std::vector<std::string> seeds;
  for (const int64_t seeded_at : records.seedings()) {
    const v1::Seeded seeded = entries[seeded_at - 1].Parse().record().seeded();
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
  // The owner can always take one. Nothing is recorded once the secrets are open.
  const bool quota = member_ != ledger::kOwner && campaign_->WithHistory([](const auto& history) {
    return !history.records().secrets_are_open();
  });
  const auto write_options = ledger::WriteOptionsOf(request, {.open = false, .quota = quota});
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  Archive archive;
  if (request.validate_only()) return archive;
  // It ends at its `Copied` record, and so holds neither of the seeds that follow.
  const std::vector<ledger::ChainedEntry> entries =
      ledger::EntriesThrough(*campaign_, result.head + (result.entries.empty() ? 0 : 1));
  archive.name = campaign_->Name();
  ledger::AttachmentIndex index;
  ledger::RecordState records;
  for (const ledger::ChainedEntry& chained : entries) {
    archive.entries.push_back(chained.bytes());
    const v1::Entry entry = chained.Parse();
    index.Add(entry);
    records.Add(entry);
  }
  archive.fingerprint = entries.back().hash();
  ASSIGN_OR_RETURN(archive.drafts, ledger::DraftsFor(*campaign_, member_));
  ASSIGN_OR_RETURN(archive.seeds, ledger::ReadSeeds(*campaign_, entries, records));
  ASSIGN_OR_RETURN(archive.attachments, ledger::FilesOf(campaign_, index));
  if (!by_referee) RETURN_IF_ERROR(ledger::CheckFitForAnyMember(archive.attachments, index));
  return archive;
}

absl::StatusOr<VisibleLog> Session::ExportVisibleLog() const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  VisibleLog visible_log{campaign_->NameIn(handle.history), handle.log().head()};
  // All that a later write can change is copied, so none is held up while the log is read.
  std::vector<int64_t> voided_by(handle.log().head() + 1);
  for (int64_t number = 1; number < std::ssize(voided_by); ++number) {
    voided_by[number] = handle.log().VoidedBy(number);
  }
  visible_log.entry = [campaign = campaign_, viewer = handle.caller.viewer,
                       voided_by = std::move(voided_by),
                       files = handle.log().attachments()](int64_t number) {
    return campaign->WithHistory([&](const ledger::History& history) {
      return ShowEntry(history, number, viewer, voided_by[number], files);
    });
  };
  const ledger::Position& position = *handle.history.position();
  for (const auto& [account, balance] :
       ledger::BalancesOf(position.game(), position.ledger_state(), handle.now)) {
    visible_log.balances.push_back(balance);
  }
  return visible_log;
}

}  // namespace muster

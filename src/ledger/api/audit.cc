// The two audits: of what a store holds, and of an archive.
#include <algorithm>
#include <map>

#include "base/status.h"
#include "ledger/audit/auditor.h"
#include "ledger/core.h"
#include "muster/ledger.h"

namespace muster {
namespace ledger {
namespace {

// Hands the auditor each stored entry that the campaign had acknowledged, and checks each link
// against the stored hash and against the one that members were given.
absl::Status ReadAgain(Store& store, const std::string& campaign,
                       const std::vector<ChainedEntry>& live, const std::stop_token& stop,
                       Auditor& auditor) {
  const int64_t head = std::ssize(live);
  int64_t next = 1;
  const absl::Status read = store.ReadEntries(campaign, 0, [&](const StoredEntry& stored) {
    if (stored.number < next || stored.number > head) return absl::OkStatus();
    if (stored.number > next) auditor.Missing(next, stored.number - 1);
    next = stored.number + 1;
    const ChainedEntry& known = live[stored.number - 1];
    const bool changed = stored.bytes != known.bytes();
    if (changed) {
      auditor.AddFault(Check::kChain, stored.number, "its stored bytes have changed");
    } else if (stored.hash != known.hash()) {
      auditor.AddFault(Check::kChain, stored.number, "its stored hash has changed");
    }
    auditor.Read(changed ? stored.bytes : known.bytes());  // So that the log is not held twice.
    return CheckNotStopped(stop);
  });
  RETURN_IF_ERROR(CheckNotStopped(stop));
  if (absl::IsDataLoss(read)) {
    auditor.AddFault(Check::kChain, next, absl::StrCat("it cannot be read: ", read.message()));
  } else if (!read.ok()) {
    return StoreFailure(read);
  }
  if (next <= head) auditor.Missing(next, head);

  const absl::StatusOr<int64_t> stored_head = store.ReadHead(campaign);
  if (absl::IsUnavailable(stored_head.status())) return StoreFailure(stored_head.status());
  if (stored_head.value_or(0) < head) {
    auditor.AddFault(Check::kChain, head, "the stored head has fallen back before it");
  }
  return absl::OkStatus();
}

bool HasWithdrawnSince(const Campaign& campaign, int64_t head) {
  return campaign.WithHistory([&](const History& history) {
    return std::ranges::any_of(history.log().attachments().files(),
                               [&](const auto& file) { return file.second.withdrawn_in > head; });
  });
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::AuditResponse> Session::Audit(const v1::AuditRequest&) const {
  std::vector<ledger::ChainedEntry> entries;
  std::shared_ptr<const ledger::Position> position;
  v1::Head head;
  {
    ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
    entries = handle.log().entries();
    position = handle.history.position();
    head = handle.log().Head();
  }
  absl::Status disk;       // A disk that does not answer is no fault in the campaign.
  bool overtaken = false;  // A file was withdrawn after `entries` were taken.
  ledger::Auditor auditor(core_->rulebook(), [&](BlobKind kind, const std::string& sha256) {
    absl::StatusOr<std::string> blob = kind == BlobKind::kSeed ? campaign_->ReadBlob(kind, sha256)
                                                               : campaign_->ReadAttachment(sha256);
    if (!absl::IsDataLoss(blob.status())) disk.Update(blob.status());
    overtaken = overtaken || (!blob.ok() && ledger::HasWithdrawnSince(*campaign_, head.number()));
    return blob.ok() ? std::optional(*std::move(blob)) : std::nullopt;
  });
  RETURN_IF_ERROR(
      ledger::ReadAgain(core_->store(), campaign_->row().id(), entries, stop_, auditor));
  auditor.CompareWithLive(*position);
  v1::AuditResponse response;
  *response.mutable_report() = auditor.Finish(head);
  RETURN_IF_ERROR(disk);
  if (overtaken) return Audit({});
  return response;
}

v1::AuditReport Verify(const Archive& archive, const Rulebook& rulebook) {
  std::map<std::pair<BlobKind, std::string>, std::function<absl::StatusOr<std::string>()>> readers;
  for (const std::string& seed : archive.seeds) {
    readers[{BlobKind::kSeed, Sha256(seed)}] = [&seed] { return seed; };
  }
  for (const LazyFile& file : archive.attachments) {
    readers[{BlobKind::kAttachment, file.sha256}] = file.read;
  }
  ledger::Auditor auditor(rulebook, [&](BlobKind kind, const std::string& sha256) {
    const auto reader = readers.find({kind, sha256});
    if (reader == readers.end()) return std::optional<std::string>();
    absl::StatusOr<std::string> blob = reader->second();
    return blob.ok() ? std::optional(*std::move(blob)) : std::nullopt;
  });
  for (const SharedBytes& bytes : archive.entries) auditor.Read(bytes);
  if (archive.entries.empty()) auditor.Missing(1, 1);
  v1::Head head;
  head.set_number(std::ssize(archive.entries));
  head.set_hash(archive.fingerprint);
  return auditor.Finish(head);
}

}  // namespace muster

#include "ledger/campaigns/campaign.h"

#include <vector>

#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::ledger {

absl::Status CheckRequestId(const std::string& id) {
  if (id.size() > limits::kRequestIdBytes) {
    return Invalid("TOO_LONG", "the request id is longer than ", limits::kRequestIdBytes, " bytes");
  }
  return CheckName(id, "the request id");
}

absl::Status RequestIdReused(const std::string& id) {
  return Refusal(absl::StatusCode::kAlreadyExists, "REQUEST_ID_REUSED",
                 absl::StrCat("the request id ", Quoted(id), " was used for another request"))
      .TryTyping("a new request id");
}

absl::Status StoreFailure(const absl::Status& status) {
  const bool damaged = absl::IsDataLoss(status);
  const v1::Refusal cause = DetailOf(status);
  const std::string& remedy = cause.hint();
  if (cause.reason() == "DISK_FULL" || cause.reason() == "FILE_SIZE_LIMIT") {
    return Refusal(status).TryTyping(remedy, ", then again with the same request id");
  }
  return Refusal(damaged ? absl::StatusCode::kDataLoss : absl::StatusCode::kUnavailable,
                 damaged ? "DAMAGED" : "STORE_FAILED",
                 absl::StrCat("the server's storage failed: ", status.message()))
      .TryTyping(damaged
                     ? kRepairHint
                     : absl::StrCat(remedy, remedy.empty() ? "" : ", then ",
                                    "again with the same request id, which never writes twice"));
}

absl::Status CampaignDeleted(const std::string& id) {
  return Unknown("CAMPAIGN_DELETED", "the server's owner has deleted the campaign ", id);
}

absl::Status CheckNotStopped(const std::stop_token& stop) {
  return stop.stop_requested() ? absl::CancelledError("the caller has gone") : absl::OkStatus();
}

absl::StatusOr<ResolvedMoment> ReadHandle::FindWithDrafts(const v1::Moment& moment,
                                                          const Viewer& viewer) const {
  ASSIGN_OR_RETURN(ResolvedMoment resolved, Find(moment));
  if (moment.has_entry() || resolved.entry != log().head()) return resolved;
  if (auto drafted = seat_drafts.ApplyTo(*resolved.position, viewer).position) {
    resolved.position = std::move(drafted);
  }
  return resolved;
}

std::optional<CompletedRequest> FindCompleted(const History& history, const SeatDrafts& seat_drafts,
                                              const Caller& caller, const std::string& request_id) {
  if (request_id.empty()) return std::nullopt;
  std::optional<CompletedRequest> completed;
  if (const int64_t first = history.FindRequest(caller.sender(), request_id); first != 0) {
    completed = {history.log()[first].Parse().request().digest(),
                 WriteResultFrom(history, first, caller.ReplyViewer())};
  }
  if (const auto* drafted = seat_drafts.FindRequest(caller.sender(), request_id)) {
    if (!completed.has_value()) {
      completed = {drafted->request().digest(),
                   {history.log().head(),
                    history.log().fingerprint(),
                    {},
                    history.position(),
                    history.position(),
                    caller.ReplyViewer()}};
    }
    completed->result.drafted = drafted->shown();
  }
  return completed;
}

absl::StatusOr<ReadHandle> Campaign::Read(const std::string& member, Access access) const {
  ReadWriteLock::ReadLock lock = history_lock_.ForReading();
  RETURN_IF_ERROR(unusable_);
  ASSIGN_OR_RETURN(Caller caller, Identify(*history_, member, access));
  return ReadHandle{std::move(lock), *history_, *seat_drafts_, std::move(caller), options_.clock()};
}

void Campaign::SaveSnapshot() {
  const std::lock_guard one_at_a_time(snapshot_mutex_);
  snapshot_is_due_ = false;
  std::function<std::string()> finish;
  {
    const auto lock = history_lock_.ForReading();
    const size_t bytes = history_->log().bytes();
    if (options_.snapshots == nullptr || !unusable_.ok() || bytes < options_.snapshot_bytes ||
        snapshot_log_bytes_.exchange(bytes) == bytes) {
      return;
    }
    finish = history_->BeginSnapshot();
  }
  options_.snapshots->Write(row_.id(), finish());
}

absl::StatusOr<std::string> Campaign::ReadBlob(BlobKind kind, const std::string& sha256) const {
  absl::StatusOr<std::string> blob = store_.ReadBlob(row_.id(), kind, sha256);
  if (absl::IsNotFound(blob.status()) || (blob.ok() && Sha256(*blob) != sha256)) {
    blob = absl::DataLossError(absl::StrCat(kind == BlobKind::kSeed ? "a dice seed" : "a file",
                                            " is missing or has changed"));
  }
  if (!blob.ok()) return StoreFailure(blob.status());
  return blob;
}

absl::StatusOr<std::string> Campaign::ReadAttachment(const std::string& sha256) {
  absl::StatusOr<std::string> content = ReadBlob(BlobKind::kAttachment, sha256);
  if (!absl::IsDataLoss(content.status())) return content;
  const std::lock_guard lock(write_mutex_);
  RETURN_IF_ERROR(CatchUp());
  return ReadBlob(BlobKind::kAttachment, sha256);
}

std::string Campaign::Name() const {
  return WithHistory([&](const History& history) { return NameIn(history); });
}

}  // namespace muster::ledger

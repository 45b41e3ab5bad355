#include "ledger/campaigns/campaign.h"

#include <vector>

#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// How often a write is planned again. Each try that fails means that another server's write has
// succeeded, so the campaign as a whole never stalls.
constexpr int kMostRaces = 100;

absl::Status CheckHead(const WriteOptions& write_options, int64_t head) {
  if (write_options.expected_head.value_or(head) == head) return absl::OkStatus();
  return Refusal(absl::StatusCode::kAborted, "HEAD_MOVED",
                 absl::StrCat("the last entry is now ", Ref(head), ", not ",
                              Ref(*write_options.expected_head), ", so the outcome might differ"))
      .Try("muster log, and then the same again");
}

// Checked on the outcome, since a rewind or an amendment can undo a setting too.
absl::Status CheckStillPlaying(const Transaction& transaction) {
  const auto playing = [](const Position& position) {
    return position.settings().referee() == v1::REFEREEING_PLAYING;
  };
  if (!playing(*transaction.history().position()) || playing(transaction.position())) {
    return absl::OkStatus();
  }
  return RequireSeesEverything(transaction.caller(), "make the referee neutral");
}

}  // namespace

absl::Status CheckRequestId(const std::string& id) {
  if (id.size() > limits::kRequestIdBytes) {
    return Invalid("TOO_LONG", "the request id is longer than ", limits::kRequestIdBytes, " bytes");
  }
  return CheckName(id, "the request id");
}

absl::Status RequestIdReused(const std::string& id) {
  return Refusal(absl::StatusCode::kAlreadyExists, "REQUEST_ID_REUSED",
                 absl::StrCat("the request id ", Quoted(id), " was used for another request"))
      .Try("a new request id");
}

absl::Status StoreFailure(const absl::Status& status) {
  const bool damaged = absl::IsDataLoss(status);
  const v1::Refusal cause = DetailOf(status);
  const std::string& remedy = cause.hint();
  if (cause.reason() == "DISK_FULL" || cause.reason() == "FILE_SIZE_LIMIT") {
    return Refusal(status).Try(remedy, ", then again with the same request id");
  }
  return Refusal(damaged ? absl::StatusCode::kDataLoss : absl::StatusCode::kUnavailable,
                 damaged ? "DAMAGED" : "STORE_FAILED",
                 absl::StrCat("the server's storage failed: ", status.message()))
      .Try(damaged ? kRepairHint
                   : absl::StrCat(remedy, remedy.empty() ? "" : ", then ",
                                  "again with the same request id, which never writes twice"));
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
  std::optional<CompletedRequest> completed;
  if (const int64_t first = history.FindRequest(caller.member.id(), request_id); first != 0) {
    completed = {history.log()[first].entry.request().digest(),
                 WriteResultFrom(history, first, caller.viewer)};
  }
  if (const auto* drafted = seat_drafts.FindRequest(caller.member.id(), request_id)) {
    if (!completed.has_value()) {
      completed = {
          drafted->request().digest(),
          {history.log().head(), {}, history.position(), history.position(), caller.viewer}};
    }
    completed->result.drafted = drafted->shown();
  }
  return completed;
}

absl::StatusOr<ReadHandle> Campaign::Read(const std::string& member) const {
  ReadWriteLock::ReadLock lock = history_lock_.ForReading();
  RETURN_IF_ERROR(diverged_);
  ASSIGN_OR_RETURN(Caller caller, Identify(history_, member));
  return ReadHandle{std::move(lock), history_, *seat_drafts_, std::move(caller), options_.clock()};
}

absl::StatusOr<WriteResult> Campaign::Write(const std::string& member,
                                            const WriteOptions& write_options,
                                            absl::FunctionRef<absl::Status(Transaction&)> plan) {
  const int64_t failed_before = failed_appends_;
  const std::lock_guard lock(write_mutex_);
  // Otherwise each queued write would in turn wait for an unresponsive database to time out.
  if (shared_ && failed_appends_ != failed_before) return append_failure_;
  for (int race = 0; race < kMostRaces; ++race) {
    ASSIGN_OR_RETURN(std::optional<WriteResult> result, Attempt(member, write_options, plan));
    if (result.has_value()) return *std::move(result);
  }
  return Refusal(absl::StatusCode::kUnavailable, "STORE_FAILED",
                 "other servers kept writing to the campaign first, and nothing was written")
      .Try("again with the same request id");
}

absl::StatusOr<std::optional<WriteResult>> Campaign::Attempt(
    const std::string& member, const WriteOptions& write_options,
    absl::FunctionRef<absl::Status(Transaction&)> plan) {
  RETURN_IF_ERROR(CatchUp());
  ASSIGN_OR_RETURN(Caller caller, Identify(history_, member));
  if (!write_options.preconditions.referee_to.empty()) {
    RETURN_IF_ERROR(RequireReferee(caller, write_options.preconditions.referee_to));
  }
  const std::string& id = write_options.request.id();
  RETURN_IF_ERROR(CheckRequestId(id));
  if (auto retry = FindCompleted(history_, *seat_drafts_, caller, id);
      retry.has_value() && !write_options.validate_only) {
    if (retry->digest != write_options.request.digest()) return RequestIdReused(id);
    return std::move(retry->result);
  }
  if (write_options.preconditions.open) RETURN_IF_ERROR(RequireOpen(history_.records()));
  RETURN_IF_ERROR(CheckHead(write_options, history_.log().head()));
  RETURN_IF_ERROR(LoadSeeds());

  Transaction transaction(history_, options_, std::move(caller), seeds_,
                          write_options.validate_only, seat_drafts_);
  RETURN_IF_ERROR(plan(transaction));
  RETURN_IF_ERROR(CheckStillPlaying(transaction));
  transaction.RotateSeedsIfTurnEnded();
  ASSIGN_OR_RETURN(PreparedWrite prepared, transaction.Finish(write_options.request));
  if (!write_options.validate_only &&
      (!prepared.write.entries.empty() || prepared.write.drafts.has_value())) {
    ASSIGN_OR_RETURN(const bool written, Commit(prepared));
    if (!written) return std::nullopt;
  }
  return std::move(prepared.result);
}

absl::Status Campaign::LoadSeeds() {
  const std::vector<int64_t>& seedings = history_.records().seedings();
  if (seedings.empty()) return StoreFailure(absl::DataLossError("the campaign has no dice seeds"));
  if (seedings.back() == seeds_.seeded_at) return absl::OkStatus();
  const v1::Seeded& seeded = history_.log()[seedings.back()].entry.record().seeded();
  Seeds seeds{seedings.back()};
  ASSIGN_OR_RETURN(seeds.for_public_rolls, ReadBlob(BlobKind::kSeed, seeded.public_seed_hash()));
  ASSIGN_OR_RETURN(seeds.for_private_rolls, ReadBlob(BlobKind::kSeed, seeded.private_seed_hash()));
  seeds_ = std::move(seeds);
  return absl::OkStatus();
}

absl::StatusOr<bool> Campaign::Commit(PreparedWrite& prepared) {
  prepared.write.campaign = row_.id();
  prepared.write.drafts_revision = drafts_revision_;
  if (shared_) prepared.write.follows = history_.log().fingerprint();
  if (const absl::Status appended = store_.Append(prepared.write); !appended.ok()) {
    if (shared_ && absl::IsAborted(appended)) return false;
    behind_ = true;  // It may have been written all the same.
    append_failure_ = StoreFailure(appended);
    ++failed_appends_;
    return append_failure_;
  }
  {
    const auto lock = history_lock_.ForWriting();
    for (size_t i = 0; i < prepared.positions.size(); ++i) {
      history_.Add(prepared.result.entries[i], prepared.positions[i]);
    }
    seat_drafts_ = prepared.seat_drafts;
    if (prepared.write.drafts.has_value()) ++drafts_revision_;
  }
  notifier_->NotifyIfMoved(history_.log().head(), drafts_revision_);
  return true;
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

}  // namespace muster::ledger

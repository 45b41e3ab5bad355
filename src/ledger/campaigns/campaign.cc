#include "ledger/campaigns/campaign.h"

#include <vector>

#include "base/names.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// Each race that is lost is won by another server, so the campaign as a whole never stalls.
constexpr int kMostRaces = 100;

absl::Status CheckHead(const Terms& terms, int64_t head) {
  if (terms.expected_head.value_or(head) == head) return absl::OkStatus();
  return Refusal(absl::StatusCode::kAborted, "HEAD_MOVED",
                 absl::StrCat("the last entry is now ", Ref(head), ", not ",
                              Ref(*terms.expected_head), ", so the outcome might differ"))
      .Try("muster log, and then the same again");
}

// Checked on the outcome, since a rewind or an amendment can undo a setting too.
absl::Status CheckStillPlaying(const Transaction& transaction) {
  const auto playing = [](const Position& position) {
    return position.settings().referee() == v1::REFEREEING_PLAYING;
  };
  if (!playing(*transaction.history().position()) || playing(transaction.position()))
    return absl::OkStatus();
  return RequireFullSight(transaction.caller(), "make the referee neutral");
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

absl::StatusOr<Past> Reading::FindWithDrafts(const v1::Moment& moment, const Viewer& viewer) const {
  ASSIGN_OR_RETURN(Past past, Find(moment));
  if (moment.has_entry() || past.entry != log().head()) return past;
  if (auto drafted = seat_drafts.ApplyTo(*past.position, viewer).position) {
    past.position = std::move(drafted);
  }
  return past;
}

std::optional<Completed> FindCompleted(const History& history, const SeatDrafts& seat_drafts,
                                       const Caller& caller, const std::string& request_id) {
  std::optional<Completed> completed;
  if (const int64_t first = history.FindRequest(caller.member.id(), request_id); first != 0) {
    completed = {history.log()[first].entry.request().digest(),
                 ReceiptFrom(history, first, caller.viewer)};
  }
  if (const auto* drafted = seat_drafts.FindRequest(caller.member.id(), request_id)) {
    if (!completed.has_value()) {
      completed = {
          drafted->request().digest(),
          {history.log().head(), {}, history.position(), history.position(), caller.viewer}};
    }
    completed->receipt.drafted = drafted->shown();
  }
  return completed;
}

absl::StatusOr<Reading> Campaign::Read(const std::string& member) const {
  ReadWriteLock::Shared lock = history_lock_.ForReading();
  RETURN_IF_ERROR(disowned_);
  ASSIGN_OR_RETURN(Caller caller, Identify(history_, member));
  return Reading{std::move(lock), history_, *seat_drafts_, std::move(caller), options_.clock()};
}

absl::StatusOr<Receipt> Campaign::Write(const std::string& member, const Terms& terms,
                                        absl::FunctionRef<absl::Status(Transaction&)> plan) {
  const int64_t failed_before = failed_appends_;
  const std::lock_guard lock(write_mutex_);
  // Otherwise each write in the queue would wait out a silent database in turn.
  if (shared_ && failed_appends_ != failed_before) return append_failure_;
  for (int race = 0; race < kMostRaces; ++race) {
    ASSIGN_OR_RETURN(std::optional<Receipt> receipt, Attempt(member, terms, plan));
    if (receipt.has_value()) return *std::move(receipt);
  }
  return Refusal(absl::StatusCode::kUnavailable, "STORE_FAILED",
                 "other servers kept writing to the campaign first, and nothing was written")
      .Try("again with the same request id");
}

absl::StatusOr<std::optional<Receipt>> Campaign::Attempt(
    const std::string& member, const Terms& terms,
    absl::FunctionRef<absl::Status(Transaction&)> plan) {
  RETURN_IF_ERROR(CatchUp());
  ASSIGN_OR_RETURN(Caller caller, Identify(history_, member));
  if (!terms.needs.referee_to.empty()) {
    RETURN_IF_ERROR(RequireReferee(caller, terms.needs.referee_to));
  }
  const std::string& id = terms.request.id();
  RETURN_IF_ERROR(CheckRequestId(id));
  if (auto retry = FindCompleted(history_, *seat_drafts_, caller, id);
      retry.has_value() && !terms.validate_only) {
    if (retry->digest != terms.request.digest()) return RequestIdReused(id);
    return std::move(retry->receipt);
  }
  if (terms.needs.open) RETURN_IF_ERROR(RequireOpen(history_.registry()));
  RETURN_IF_ERROR(CheckHead(terms, history_.log().head()));
  RETURN_IF_ERROR(LoadSeeds());

  Transaction transaction(history_, options_, std::move(caller), seeds_, terms.validate_only,
                          seat_drafts_);
  RETURN_IF_ERROR(plan(transaction));
  RETURN_IF_ERROR(CheckStillPlaying(transaction));
  transaction.RotateSeedsIfTurnEnded();
  ASSIGN_OR_RETURN(Transaction::Sealed sealed, transaction.Seal(terms.request));
  if (!terms.validate_only && (!sealed.write.entries.empty() || sealed.write.drafts.has_value())) {
    ASSIGN_OR_RETURN(const bool written, Commit(sealed));
    if (!written) return std::nullopt;
  }
  return std::move(sealed.receipt);
}

absl::Status Campaign::LoadSeeds() {
  const std::vector<int64_t>& seedings = history_.registry().seedings();
  if (seedings.empty()) return StoreFailure(absl::DataLossError("the campaign has no dice seeds"));
  if (seedings.back() == seeds_.seeded_at) return absl::OkStatus();
  const v1::Seeded& seeded = history_.log()[seedings.back()].entry.record().seeded();
  Seeds seeds{seedings.back()};
  ASSIGN_OR_RETURN(seeds.for_public_rolls, ReadBlob(BlobKind::kSeed, seeded.public_seed_hash()));
  ASSIGN_OR_RETURN(seeds.for_private_rolls, ReadBlob(BlobKind::kSeed, seeded.private_seed_hash()));
  seeds_ = std::move(seeds);
  return absl::OkStatus();
}

absl::StatusOr<bool> Campaign::Commit(Transaction::Sealed& sealed) {
  sealed.write.campaign = row_.id();
  sealed.write.drafts_revision = drafts_revision_;
  if (shared_) sealed.write.follows = history_.log().fingerprint();
  if (const absl::Status appended = store_.Append(sealed.write); !appended.ok()) {
    if (shared_ && absl::IsAborted(appended)) return false;
    behind_ = true;  // It may have been written all the same.
    append_failure_ = StoreFailure(appended);
    ++failed_appends_;
    return append_failure_;
  }
  {
    const auto lock = history_lock_.ForWriting();
    for (size_t i = 0; i < sealed.positions.size(); ++i) {
      history_.Add(sealed.receipt.entries[i], sealed.positions[i]);
    }
    seat_drafts_ = sealed.seat_drafts;
    if (sealed.write.drafts.has_value()) ++drafts_revision_;
  }
  bell_->TipIsAt(history_.log().head(), drafts_revision_);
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

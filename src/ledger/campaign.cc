#include "ledger/campaign.h"

#include <vector>

#include "base/names.h"
#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

constexpr char kRepairHint[] = "restoring a backup, or musterd repair";

absl::Status CheckHead(const Terms& terms, int64_t head) {
  if (terms.expected_head.value_or(head) == head) return absl::OkStatus();
  return Refusal(absl::StatusCode::kAborted, "HEAD_MOVED",
                 absl::StrCat("the last entry is now ", Ref(head), ", not ",
                              Ref(*terms.expected_head), ", so the outcome might differ"))
      .Try("muster log, and then the same again");
}

// Checked on the outcome, since a rewind or an amendment can undo a setting too.
absl::Status CheckStillPlaying(const Draft& draft) {
  const auto playing = [](const Position& position) {
    return position.settings().referee() == v1::REFEREEING_PLAYING;
  };
  if (!playing(*draft.history().position()) || playing(draft.position())) return absl::OkStatus();
  return RequireFullSight(draft.caller(), "make the referee neutral");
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
  const std::string remedy = DetailOf(status).hint();
  return Refusal(damaged ? absl::StatusCode::kDataLoss : absl::StatusCode::kUnavailable,
                 damaged ? "DAMAGED" : "STORE_FAILED",
                 absl::StrCat("the server's storage failed: ", status.message()))
      .Try(damaged ? kRepairHint
                   : absl::StrCat(remedy, remedy.empty() ? "" : ", then ",
                                  "again with the same request id, which never writes twice"));
}

absl::Status Campaign::Load() {
  if (loaded_) return absl::OkStatus();
  const std::lock_guard lock(write_mutex_);
  RETURN_IF_ERROR(CatchUp());
  loaded_ = true;
  return absl::OkStatus();
}

absl::Status Campaign::CatchUp() {
  if (!behind_) return absl::OkStatus();
  const Log& log = history_.log();
  const absl::StatusOr<int64_t> head = store_.ReadHead(row_.id());
  if (!head.ok()) return StoreFailure(head.status());
  std::vector<StoredEntry> missed;
  const absl::Status read = store_.ReadEntries(row_.id(), log.head(), [&](StoredEntry stored) {
    missed.push_back(std::move(stored));
    return absl::OkStatus();
  });
  if (absl::IsDataLoss(read)) return CannotLoad(log.head() + std::ssize(missed) + 1, read);
  if (!read.ok()) return StoreFailure(read);

  {
    const auto lock = history_lock_.ForWriting();
    for (StoredEntry& stored : missed) {
      const int64_t number = log.head() + 1;
      if (stored.number != number) return CannotLoad(number, absl::DataLossError("it is missing"));
      absl::StatusOr<Logged> logged = Decode(std::move(stored.bytes), log.fingerprint());
      if (!logged.ok() || logged->hash != stored.hash) {
        return CannotLoad(number, absl::DataLossError("its bytes do not match its hash"));
      }
      if (const absl::Status replayed = history_.Replay(*std::move(logged)); !replayed.ok()) {
        return CannotLoad(number, replayed);
      }
    }
  }
  if (log.head() != *head || log.head() == 0) {
    return CannotLoad(std::min(log.head(), *head) + 1,
                      absl::DataLossError("the log and its head disagree from there on"));
  }
  behind_ = false;
  if (!missed.empty()) WakeWatchers();
  return absl::OkStatus();
}

absl::Status Campaign::CannotLoad(int64_t number, const absl::Status& cause) const {
  return Refusal(absl::StatusCode::kDataLoss, "CANNOT_LOAD",
                 absl::StrCat("the campaign ", row_.id(), " cannot be loaded, because of entry ",
                              Ref(number), ": ", cause.message()))
      .Try("the release that wrote it, if that is newer; otherwise ", kRepairHint);
}

absl::StatusOr<Reading> Campaign::Read(const std::string& member) const {
  ReadWriteLock::Shared lock = history_lock_.ForReading();
  ASSIGN_OR_RETURN(Caller caller, Identify(history_, member));
  return Reading{std::move(lock), history_, std::move(caller), options_.clock()};
}

absl::StatusOr<Receipt> Campaign::Write(const std::string& member, const Terms& terms,
                                        absl::FunctionRef<absl::Status(Draft&)> plan) {
  const std::lock_guard lock(write_mutex_);
  RETURN_IF_ERROR(CatchUp());
  ASSIGN_OR_RETURN(Caller caller, Identify(history_, member));
  if (!terms.needs.referee_to.empty()) {
    RETURN_IF_ERROR(RequireReferee(caller, terms.needs.referee_to));
  }
  const std::string& id = terms.request.id();
  RETURN_IF_ERROR(CheckRequestId(id));
  if (const int64_t first = history_.FindRequest(member, id); first != 0 && !terms.validate_only) {
    const bool same = history_.log()[first].entry.request().digest() == terms.request.digest();
    if (!same) return RequestIdReused(id);
    return ReceiptFrom(history_, first, caller.viewer);
  }
  if (terms.needs.open) RETURN_IF_ERROR(RequireOpen(history_.registry()));
  RETURN_IF_ERROR(CheckHead(terms, history_.log().head()));
  RETURN_IF_ERROR(LoadSeeds());

  Draft draft(history_, options_, std::move(caller), seeds_, terms.validate_only);
  RETURN_IF_ERROR(plan(draft));
  RETURN_IF_ERROR(CheckStillPlaying(draft));
  ASSIGN_OR_RETURN(Draft::Sealed sealed, draft.Seal(terms.request));
  if (!terms.validate_only && !sealed.write.entries.empty()) RETURN_IF_ERROR(Commit(sealed));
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

absl::Status Campaign::Commit(Draft::Sealed& sealed) {
  sealed.write.campaign = row_.id();
  if (const absl::Status appended = store_.Append(sealed.write); !appended.ok()) {
    behind_ = true;  // It may have been written all the same.
    return StoreFailure(appended);
  }
  {
    const auto lock = history_lock_.ForWriting();
    for (size_t i = 0; i < sealed.positions.size(); ++i) {
      history_.Add(sealed.receipt.entries[i], sealed.positions[i]);
    }
  }
  WakeWatchers();
  return absl::OkStatus();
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

void Campaign::Subscribe(const std::function<void()>* wake) {
  const std::lock_guard lock(watchers_mutex_);
  watchers_.insert(wake);
}

void Campaign::Unsubscribe(const std::function<void()>* wake) {
  const std::lock_guard lock(watchers_mutex_);
  watchers_.erase(wake);
}

void Campaign::WakeWatchers() {
  const std::lock_guard lock(watchers_mutex_);
  for (const std::function<void()>* wake : watchers_) (*wake)();
}

}  // namespace muster::ledger

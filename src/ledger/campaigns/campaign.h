// One loaded campaign: its history, its locks, and all its reads and writes of the store.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "crypto/crypto.h"
#include "ledger/access/caller.h"
#include "ledger/campaigns/notifier.h"
#include "ledger/campaigns/read_write_lock.h"
#include "ledger/log/history.h"
#include "ledger/write/transaction.h"
#include "muster/ledger_options.h"

namespace muster::ledger {

// What a write asks of its caller and its campaign.
struct Preconditions {
  absl::string_view referee_to;  // If only a referee may: "invite members".
  bool open = true;              // The campaign must not be closed.
};

// What every mutation has in common.
struct WriteOptions {
  v1::Request request;
  bool validate_only = false;
  std::optional<int64_t> expected_head;
  Preconditions preconditions;
};

template <typename Request>
v1::Request IdentityOf(Request request) {
  v1::Request identity;
  identity.set_id(request.request_id());
  request.clear_validate_only();
  // A campaign has more than one spelling.
  if constexpr (requires { request.campaign(); }) request.clear_campaign();
  if constexpr (requires { request.submissions(); }) {
    for (auto& submission : *request.mutable_submissions()) submission.clear_last_seen();
  }
  identity.set_digest(Sha256(request.GetTypeName() + '\0' + request.SerializeAsString()));
  return identity;
}

template <typename Request>
WriteOptions WriteOptionsOf(const Request& request, Preconditions preconditions = {}) {
  WriteOptions write_options{IdentityOf(request), request.validate_only(), std::nullopt,
                             preconditions};
  if (request.has_expected_head()) write_options.expected_head = request.expected_head();
  return write_options;
}

inline constexpr char kRepairHint[] = "restoring a backup, or musterd repair";

absl::Status CheckRequestId(const std::string& id);
absl::Status RequestIdReused(const std::string& id);
// Turns a failure of the store into a refusal that says what to do.
absl::Status StoreFailure(const absl::Status& status);

// A read lock on a campaign, for one caller. No write becomes visible while it is held, so do no
// I/O under it, and hold only one at a time.
struct ReadHandle {
  ReadWriteLock::ReadLock lock;
  const History& history;
  const SeatDrafts& seat_drafts;
  Caller caller;
  absl::Time now;

  const Log& log() const { return history.log(); }
  absl::StatusOr<ResolvedMoment> Find(const v1::Moment& moment) const {
    return history.Find(moment, now);
  }
  // The same, but the present takes in the draft orders that `viewer` may see.
  absl::StatusOr<ResolvedMoment> FindWithDrafts(const v1::Moment& moment,
                                                const Viewer& viewer) const;
  absl::StatusOr<Viewer> LookAs(const std::string& seen_by) const {
    return ledger::LookAs(caller, history.position()->settings(), seen_by);
  }
};

// What one of a member's requests did, and the digest that tells it from another with its id.
struct CompletedRequest {
  std::string digest;
  WriteResult result;
};
std::optional<CompletedRequest> FindCompleted(const History& history, const SeatDrafts& seat_drafts,
                                              const Caller& caller, const std::string& request_id);

// Every method may be called from any thread.
class Campaign {
 public:
  Campaign(Store& store, const Rulebook& rulebook, const LedgerOptions& options,
           store::v1::CampaignRow row, std::shared_ptr<HeadNotifier> notifier)
      : store_(store),
        shared_(store.IsShared()),
        options_(options),
        row_(std::move(row)),
        notifier_(std::move(notifier)),
        history_(rulebook) {}

  // Reads the log, unless that is done, and after that whatever other servers have added to a
  // shared store. It must have succeeded before `Read` or `Write`.
  absl::Status Load();
  // Catches up with a shared store whose tip was lately `stored`, unless a write is doing so.
  void CatchUpTo(const Tip& stored);

  const store::v1::CampaignRow& row() const { return row_; }

  absl::StatusOr<ReadHandle> Read(const std::string& member) const;

  // Returns `function(history)`. It makes no access check, so it is for finishing the reply to a
  // write: that must not fail because the caller has been revoked since.
  template <typename Function>
  auto WithHistory(const Function& function) const {
    const auto lock = history_lock_.ForReading();
    return function(history_);
  }

  // Lets `plan` add entries to a transaction, makes them durable and only then shows them. It does
  // not call `plan` for a retry, and writes nothing for a preview. If another server writes first,
  // it calls `plan` again, with a new transaction.
  absl::StatusOr<WriteResult> Write(const std::string& member, const WriteOptions& write_options,
                                    absl::FunctionRef<absl::Status(Transaction&)> plan);

  // DATA_LOSS if it is missing or is not what was stored.
  absl::StatusOr<std::string> ReadBlob(BlobKind kind, const std::string& sha256) const;
  // The same for a file. A withdrawal erases it before the history says so, so a failure waits
  // until the history is up to date. It must not be called from a plan, or while a `ReadHandle` is
  // held.
  absl::StatusOr<std::string> ReadAttachment(const std::string& sha256);

  // It notifies after each write.
  const std::shared_ptr<HeadNotifier>& notifier() const { return notifier_; }

 private:
  absl::StatusOr<Tip> StoredTip() const;
  bool IsAt(const Tip& tip) const;

  // These are called under `write_mutex_`.
  absl::Status CatchUp();
  absl::Status ReadThrough(int64_t head);
  absl::Status ReadSeatDrafts();
  absl::Status MarkDiverged();
  // Nothing if another server wrote first.
  absl::StatusOr<std::optional<WriteResult>> Attempt(
      const std::string& member, const WriteOptions& write_options,
      absl::FunctionRef<absl::Status(Transaction&)> plan);
  absl::Status LoadSeeds();
  // False if another server wrote first.
  absl::StatusOr<bool> Commit(PreparedWrite& prepared);

  absl::Status CannotLoad(int64_t number, const absl::Status& cause) const;

  Store& store_;
  const bool shared_;
  const LedgerOptions& options_;
  const store::v1::CampaignRow row_;
  const std::shared_ptr<HeadNotifier> notifier_;
  std::atomic<bool> loaded_ = false;
  std::atomic<int64_t> failed_appends_ = 0;

  // Held for the whole of a write, disk and all. It guards the next three.
  std::mutex write_mutex_;
  bool behind_ = true;  // The store may hold entries that the history lacks.
  Seeds seeds_;
  absl::Status append_failure_;  // The latest.

  // The rest change only under both locks, so either is enough to read them.
  mutable ReadWriteLock history_lock_;
  History history_;
  std::shared_ptr<const SeatDrafts> seat_drafts_ = SeatDrafts::None();
  int64_t drafts_revision_ = 0;
  absl::Status diverged_;  // Set for good once a shared store has lost part of the history.
};

}  // namespace muster::ledger

// One loaded campaign: its history, its locks, and all its reads and writes of the store.
#pragma once

#include <atomic>
#include <functional>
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
#include "ledger/campaigns/write_options.h"
#include "ledger/campaigns/write_pipeline.h"
#include "ledger/log/history.h"
#include "ledger/write/transaction.h"
#include "muster/ledger_options.h"

namespace muster::ledger {

inline constexpr char kRepairHint[] = "restoring a backup, or musterd repair";

absl::Status CheckRequestId(const std::string& id);
absl::Status RequestIdReused(const std::string& id);
absl::Status CheckHead(std::optional<int64_t> expected, int64_t head);
// Turns a failure of the store into a refusal that says what to do.
absl::Status StoreFailure(const absl::Status& status);
// NOT_FOUND.
absl::Status CampaignDeleted(const std::string& id);
// CANCELLED, once the stop has been requested.
absl::Status CheckNotStopped(const std::stop_token& stop);

// Whether a campaign that is loaded is checked against what other servers have written.
enum class Freshness { kCurrent, kAsLoaded };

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
class Campaign : public std::enable_shared_from_this<Campaign> {
 public:
  using Plan = absl::FunctionRef<absl::Status(Transaction&)>;

  // What a campaign tells its cache.
  class Owner {
   public:
    virtual ~Owner() = default;
    // It has grown, or is about to. A failure says that there is no room for it to be loaded.
    virtual absl::Status MakeRoomFor(const Campaign& campaign) = 0;
    // It should have `SaveSnapshot` called soon, on another thread.
    virtual void SnapshotIsDue(std::weak_ptr<Campaign> campaign) = 0;
  };

  Campaign(Store& store, const Rulebook& rulebook, const LedgerOptions& options, Owner& owner,
           store::v1::CampaignRow row, std::shared_ptr<HeadNotifier> notifier)
      : store_(store),
        shared_(store.IsShared()),
        rulebook_(rulebook),
        options_(options),
        owner_(owner),
        row_(std::move(row)),
        notifier_(std::move(notifier)),
        history_(std::make_unique<History>(rulebook)) {}

  // Reads the log, unless that is done. It must have succeeded before `Read` or any write.
  absl::Status Load(Freshness freshness);
  // Catches up with a shared store whose tip was lately `stored`, unless a write is doing so.
  void CatchUpTo(const Tip& stored);

  const store::v1::CampaignRow& row() const { return row_; }
  // Its name now, which `row` may be too old to have. `history` is its own.
  const std::string& NameIn(const History& history) const {
    const std::string& new_name = history.records().new_name();
    return new_name.empty() ? row_.name() : new_name;
  }
  std::string Name() const;
  // Its row, with what `history` has changed in it since it was loaded.
  store::v1::CampaignRow RowIn(const History& history) const {
    store::v1::CampaignRow row = row_;
    row.set_renamed_to(history.records().new_name());
    row.set_published(history.records().published());
    return row;
  }
  // An estimate.
  size_t memory_bytes() const { return memory_bytes_; }

  absl::StatusOr<ReadHandle> Read(const std::string& member, Access access = Access::kMember) const;

  // Returns `function(history)`. It makes no access check, so it is for finishing the reply to a
  // write: that must not fail because the caller has been revoked since.
  template <typename Function>
  auto WithHistory(const Function& function) const {
    const auto lock = history_lock_.ForReading();
    return function(std::as_const(*history_));
  }

  // Lets `plan` add entries to a transaction, makes them durable and only then shows them. It does
  // not call `plan` for a retry, and writes nothing for a preview. If another server writes first,
  // or an urgent write interrupts it, it calls `plan` again with a new transaction.
  absl::StatusOr<WriteResult> Write(const std::string& member, const WriteOptions& write_options,
                                    Plan plan);

  // What `StartWrite` may follow.
  struct Sequence {
    const PipelinedWrite* after = nullptr;  // It must not be made unless this one is.
    bool reads_history = false;             // Its plan must not follow what the history lacks.
  };
  // The quick way for a plan that only gives commands: it follows any writes that are not yet
  // durable, and does not wait for the disk. The result must be passed to `FinishWrite` before
  // anything of it is shown. Null if it wrote nothing, for whatever reason: then use `Write`.
  std::shared_ptr<PipelinedWrite> StartWrite(const std::string& member,
                                             const WriteOptions& write_options, Plan plan,
                                             Sequence sequence, std::function<void()> wake);
  // Waits until it is durable and shown. ABORTED if another server wrote first: then use `Write`.
  absl::Status FinishWrite(PipelinedWrite& write);

  // Lets `check` see the history, and then replaces the campaign in the store by `remains`, whose
  // `deleted_entries` it sets.
  absl::Status Delete(store::v1::CampaignRow& remains,
                      absl::FunctionRef<absl::Status(const History&)> check);

  // Does nothing if the last one is up to date, or the log is too short to need one.
  void SaveSnapshot();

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
  std::unique_lock<std::mutex> LockForWrite(bool urgent);

  // The rest are called under `write_mutex_`.

  // loading.cc. `CatchUp` first waits for the pipeline to empty.
  absl::Status CatchUp();
  absl::Status ReadThrough(int64_t head);
  absl::Status ReadWhole(int64_t head);
  absl::Status ReadMissed();
  absl::Status ReadSeatDrafts();
  absl::Status MarkLost();
  absl::Status MarkUnusable(absl::Status why);
  absl::Status CannotLoad(int64_t number, const absl::Status& cause) const;
  // Tells the watchers and the owner that the history has changed.
  void NoteChange();

  // writing.cc. Nothing if it must be tried again.
  absl::StatusOr<std::optional<WriteResult>> Attempt(const std::string& member,
                                                     const WriteOptions& write_options, Plan plan);
  absl::StatusOr<Caller> Admit(const std::string& member, const WriteOptions& write_options) const;
  absl::StatusOr<WriteBase> BaseOfNextWrite();
  // Nothing if it gave way to an urgent write.
  absl::StatusOr<std::optional<PreparedWrite>> Prepare(Caller caller, WriteBase base,
                                                       const WriteOptions& write_options,
                                                       Plan plan);
  bool MayJoinPipeline(const std::string& member, const WriteOptions& write_options,
                       Sequence sequence) const;
  // False if another server wrote first.
  absl::StatusOr<bool> Commit(PreparedWrite& prepared);
  absl::Status NoteFailedAppend(const absl::Status& failure);
  void PublishSettled();
  // It needs the history's lock too.
  void Publish(const PreparedWrite& prepared, int64_t drafts_revision);

  Store& store_;
  const bool shared_;
  const Rulebook& rulebook_;
  const LedgerOptions& options_;
  Owner& owner_;
  const store::v1::CampaignRow row_;
  const std::shared_ptr<HeadNotifier> notifier_;
  std::atomic<bool> loaded_ = false;
  std::atomic<int64_t> failed_appends_ = 0;
  std::atomic<int> urgent_writes_ = 0;  // That are waiting for the lock.
  std::atomic<size_t> memory_bytes_ = 0;

  std::mutex snapshot_mutex_;                   // Held while one is written or removed.
  std::atomic<size_t> snapshot_log_bytes_ = 0;  // How much of the log the last one had.
  std::atomic<bool> snapshot_is_due_ = false;

  // Held while a write is decided, and by `Write` until it is on disk. It guards the next five.
  std::mutex write_mutex_;
  bool behind_ = true;  // The store may hold entries that the history lacks.
  Seeds seeds_;
  absl::Status append_failure_;  // The latest.
  size_t room_made_for_ = 0;
  WritePipeline pipeline_{store_, row_.id()};

  // The rest change only under both locks, so either is enough to read them.
  mutable ReadWriteLock history_lock_;
  std::unique_ptr<History> history_;
  std::shared_ptr<const SeatDrafts> seat_drafts_ = SeatDrafts::None();
  int64_t drafts_revision_ = 0;
  // Set for good once it is deleted, or a shared store has lost part of the history.
  absl::Status unusable_;
};

}  // namespace muster::ledger

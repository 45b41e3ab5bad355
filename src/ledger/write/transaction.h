// One write while it is being built: entries that no one else can see yet.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "ledger/access/caller.h"
#include "ledger/attachments/uploads.h"
#include "ledger/log/history.h"
#include "ledger/write/seat_drafts.h"
#include "ledger/write/write_result.h"
#include "muster/ledger_options.h"
#include "muster/store.h"

namespace muster::ledger {

// The seeds in use, and the `Seeded` record that published their hashes.
struct Seeds {
  int64_t seeded_at = 0;
  std::string for_public_rolls;
  std::string for_private_rolls;
};

// An entry with the position that it leads to.
struct PendingEntry {
  LogEntry log_entry;
  std::shared_ptr<const Position> after;
};

using RollLabels = absl::flat_hash_set<std::string>;

// What a write follows: the end of the history, or a write that is still on its way to disk.
struct WriteBase {
  static WriteBase EndOf(const History& history, Seeds seeds = {},
                         std::shared_ptr<const SeatDrafts> seat_drafts = SeatDrafts::None());

  int64_t head = 0;
  std::string fingerprint;
  std::shared_ptr<const Position> position;
  Seeds seeds;
  std::shared_ptr<const SeatDrafts> seat_drafts;
  std::vector<std::shared_ptr<const RollLabels>> labels;  // Of rolls that the history lacks.
};

// A finished transaction: what goes to the store, and what the campaign then takes in.
struct PreparedWrite {
  Write write;  // Without its campaign or its drafts.
  bool changes_drafts = false;
  WriteResult result;
  std::vector<std::shared_ptr<const Position>> positions;  // As History::Add takes them.
  WriteBase next;                                          // Its `labels` are this write's alone.

  bool writes_anything() const { return !write.entries.empty() || changes_drafts; }
};

struct TransactionOptions {
  bool preview = false;
  bool describe = true;  // Whether its entries will be shown.
  Uploads::CheckQuota check_file_quota;
  // Is asked now and then during long work, which stops if it fails.
  std::function<absl::Status()> check_interruption;
};

// `history` must not change while a transaction on it is being added to. Dropping one changes
// nothing.
class Transaction {
 public:
  Transaction(const History& history, const LedgerOptions& ledger_options, Caller caller,
              WriteBase base, TransactionOptions options = {});

  // An empty transaction of the same request, which will never be written.
  Transaction DryRun() const;

  const History& history() const { return history_; }
  const Caller& caller() const { return caller_; }
  const Seeds& seeds() const { return seeds_; }
  bool preview() const { return options_.preview; }
  bool describes() const { return options_.describe; }
  absl::Time now() const { return now_; }
  // These three take in the entries added so far. The position lasts until a play entry is added.
  const Position& position() const { return *position_; }
  int64_t next_number() const { return base_.head + std::ssize(pending_) + 1; }
  // `earlier` is what the history finds for the label.
  bool HasRolled(const std::string& label, const std::optional<IndexedRoll>& earlier) const;

  absl::Status CheckInterruption() const;
  // How many bytes of entries one write may have, and whether those added so far pass that.
  size_t most_bytes() const { return ledger_options_.write_bytes; }
  bool IsFull() const { return bytes_ > most_bytes(); }

  // This takes in the orders drafted so far, and lasts until an entry or another order is added.
  const SeatDrafts& seat_drafts() const { return *seat_drafts_; }

  // An entry made now by the caller, with no body.
  v1::Entry NewEntry() const;
  // The same with a public note and files, which it checks and keeps. `what` is "the note".
  absl::StatusOr<v1::Entry> NewEntry(const std::string& note, absl::string_view what,
                                     const Files& files = {});
  // The same with a note that may not be blank.
  absl::StatusOr<v1::Entry> NewEntryWithReason(const std::string& reason, const Files& files = {});

  // A position on which to decide the next play entry. It may be the transaction's own, so unless
  // that entry is added the transaction is of no further use.
  std::shared_ptr<Position> MutablePosition();
  void AddPlay(PendingEntry pending);
  // The same for a seat's next sealed order, which takes in its draft so far.
  std::shared_ptr<Position> PositionWithDraft(const std::string& seat);
  // Puts a command that was decided on top of its seat's draft into that draft, and not the log.
  absl::Status AddSealedOrder(PendingEntry pending);
  // A rewind or amendment moves the transaction's position. Returns the entry's number.
  int64_t AddRecord(v1::Entry entry);
  // A record that was added, to be completed before `Finish`.
  v1::Record& RecordAt(int64_t number);
  // Takes back every entry that was added after a record.
  void RollBackTo(int64_t record);

  // Makes the seeds for the `Seeded` record that will be entry `seeded_at`, and then adds it.
  void MakeSeeds(int64_t seeded_at);
  void AddSeeded(const std::vector<v1::RevealedSeed>& revealed = {});
  // Both at once, revealing the public seed that was in use.
  void RotateSeeds();
  // Rotates them if play has come to a new turn or to its end, so that the last can be verified.
  // The first turn keeps the first seeds if they have rolled nothing yet.
  void RotateSeedsIfTurnEnded();

  // Adds the record, and keeps the hash of the token that `InvitationToken` gives for it.
  void AddInvited(const v1::Member& member, const store::v1::CampaignRow& campaign,
                  const std::string& caller_token);
  // Has the store erase an attachment's bytes.
  void EraseFile(const std::string& sha256) { write_.erased.push_back(sha256); }
  // Has the store replace the campaign's row.
  void ReplaceRow(store::v1::CampaignRow row) { write_.row = std::move(row); }
  // Gives `entry` the record that opens the next dispute, and adds it.
  void AddDisputeOpened(v1::Entry entry, const v1::Subject& subject);

  // Serialises and chains the entries, once, after which nothing may be added. The write's entries
  // are those added here.
  absl::StatusOr<PreparedWrite> Finish(const v1::Request& request);

 private:
  struct SealedOrder {
    int64_t sequence = 0;
    v1::ShownEntry shown;
  };

  void Add(PendingEntry pending);
  bool HasPublicRoll() const;
  SeatDrafts& ChangeSeatDrafts();
  void FinishSeatDrafts(const v1::Request& request, PreparedWrite& prepared);
  absl::Status Seal(PendingEntry& pending, const std::string& previous_hash) const;
  // Whether nothing will need the position once another entry is added. A batch would otherwise
  // make and hold a copy of the game for each of its commands.
  bool CanReusePosition() const;

  const History& history_;
  const LedgerOptions& ledger_options_;
  const TransactionOptions options_;
  const WriteBase base_;
  Caller caller_;
  Seeds seeds_;
  absl::Time now_;
  std::shared_ptr<const Position> position_;
  int64_t branch_;  // The entry of the log that the transaction's play entries follow.
  std::vector<PendingEntry> pending_;
  size_t bytes_ = 0;  // Of those entries.
  size_t bytes_to_kept_ =
      0;  // Of those up to the last whose position is kept, as a checkpoint may be.
  std::string sealed_phase_;  // That of `position_`, which may be changed in place.
  std::shared_ptr<const SeatDrafts> seat_drafts_;
  std::shared_ptr<SeatDrafts> changed_drafts_;  // Null, or the same as `seat_drafts_`.
  std::vector<SealedOrder> sealed_orders_;
  RollLabels labels_;
  Write write_;
  Uploads uploads_;
  size_t disputes_ = 0;
};

}  // namespace muster::ledger

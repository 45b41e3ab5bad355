// The chain of entries, and the timeline that runs through it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "ledger/attachments/attachment_index.h"
#include "muster/game.h"
#include "muster/v1/entry.pb.h"
#include "muster/v1/log.pb.h"

namespace muster::ledger {

// An entry in memory. It never changes once it is in a Log.
struct LogEntry {
  v1::Entry entry;
  // The stored bytes and their hashes. Empty until its transaction is finished, and in a preview.
  std::string bytes;
  std::string inner_hash;
  std::string hash;
  // For each event of a play entry, or just one for a record.
  std::vector<Description> descriptions;
  // The tip of the timeline once it had happened. A play entry's is itself.
  int64_t tip = 0;
};

using LogEntries = std::vector<std::shared_ptr<const LogEntry>>;

// The hash before the first entry.
const std::string& ChainStart();
std::string ChainHash(const std::string& previous_hash, const std::string& inner_hash);

// Parses stored bytes and links them to the chain. It leaves `descriptions` and `tip` unset.
absl::StatusOr<LogEntry> Decode(std::string bytes, const std::string& previous_hash);

// "#12".
std::string Ref(int64_t number);
absl::Time TimeOf(const google::protobuf::Timestamp& time);
inline absl::Time TimeOf(const v1::Entry& entry) { return TimeOf(entry.time()); }
// The play entry that a rewind or an amendment makes the tip.
std::optional<int64_t> NewTipOf(const v1::Record& record);

// What moving the tip does to the play entries. Both lists ascend.
struct TipMove {
  int64_t shared = 0;  // The last entry that is on both timelines.
  std::vector<int64_t> voided;
  std::vector<int64_t> restored;
};

// Every entry of one campaign. Methods that take an entry's number need one that the log has.
class Log {
 public:
  int64_t head() const { return std::ssize(entries_); }
  const std::string& fingerprint() const;
  v1::Head Head() const;
  const LogEntries& entries() const { return entries_; }
  const AttachmentIndex& attachments() const { return attachments_; }
  const LogEntry& operator[](int64_t number) const { return *entries_[number - 1]; }

  bool Has(int64_t number) const { return number >= 1 && number <= head(); }
  bool HasPlay(int64_t number) const { return Has(number) && (*this)[number].entry.has_play(); }
  // NOT_FOUND unless it has the entry.
  absl::Status Require(int64_t number) const;

  // The active play entries, which are those that are not void, in order.
  const std::vector<int64_t>& timeline() const { return timeline_; }
  int64_t tip() const { return timeline_.empty() ? 0 : timeline_.back(); }
  int64_t ParentOf(int64_t number) const { return (*this)[number].entry.play().parent(); }
  // The record that voided an entry, or 0 if it is active.
  int64_t VoidedBy(int64_t number) const { return voided_by_[number - 1]; }
  bool IsActive(int64_t number) const { return VoidedBy(number) == 0; }
  TipMove TipMoveBetween(int64_t from, int64_t to) const;
  // The last active play entry in `turn` or before it, or 0.
  int64_t EndOfTurn(int turn) const;

  // The rewind that a redo would reverse, or 0.
  int64_t redoable() const { return rewinds_.empty() ? 0 : rewinds_.back(); }
  // Whether an entry was written by the rewind before it, to have sealed orders chosen again. Undo
  // and redo pass over it.
  bool IsPartOfRewind(int64_t number) const;
  // Whether `member` made this play entry and every later one, void ones too.
  bool PlayedAloneSince(const std::string& member, int64_t number) const;

  // Whether `entry` can come next: its number, and every entry that it names.
  absl::Status CheckNext(const v1::Entry& entry) const;
  // Adds an entry that can come next, and says how it moved the tip if it is a record that does.
  TipMove Add(std::shared_ptr<const LogEntry> log_entry);

 private:
  void AddPlay(const v1::Entry& entry);
  TipMove MoveTip(const v1::Entry& entry, int64_t to);

  LogEntries entries_;
  AttachmentIndex attachments_;
  std::vector<int64_t> voided_by_;
  std::vector<int64_t> timeline_;
  std::vector<int64_t> rewinds_;  // Those since the last play entry that are not yet redone.
  // The latest play entries that one member made with no one else's between them.
  std::string run_member_;
  int64_t run_start_ = 0;
};

}  // namespace muster::ledger

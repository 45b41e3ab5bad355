// The chain of entries, and the timeline that runs through it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "ledger/attachments/attachment_index.h"
#include "ledger/log/chain.h"
#include "muster/v1/entry.pb.h"
#include "muster/v1/log.pb.h"

namespace muster::ledger {

// What a log knows of an entry without parsing it. No log that fits in memory has 2^31 entries.
struct EntryRow {
  int64_t parent : 32 = 0;
  int64_t tip : 32 = 0;  // Of the timeline, once it had happened. A play entry's is itself.
  int64_t replaces : 32 = 0;
  int64_t voided_by : 32 = 0;  // The record, or 0 if it is active.
  int32_t turn = 0;
  uint16_t seat = 0;    // The actor's, as Log::SeatNumber gives it.
  uint16_t member = 0;  // The same by Log::MemberNumber.
  bool is_play = false;
  bool is_rewind = false;
  bool moves_tip = false;
  bool has_request = false;
  bool by_spectator = false;
  bool reveals = false;
  bool has_public_roll = false;
  bool has_private_roll = false;
};

// What moving the tip does to the play entries. Both lists ascend.
struct TipMove {
  int64_t shared = 0;  // The last entry that is on both timelines.
  std::vector<int64_t> voided;
  std::vector<int64_t> restored;
};

// Every entry of one campaign, as bytes. Methods that take an entry's number need one that the log
// has.
class Log {
 public:
  int64_t head() const { return std::ssize(rows_); }
  std::string fingerprint() const;
  v1::Head Head() const;
  const std::vector<ChainedEntry>& entries() const { return entries_; }
  size_t bytes() const { return bytes_; }
  const AttachmentIndex& attachments() const { return attachments_; }

  const ChainedEntry& operator[](int64_t number) const { return entries_[number - 1]; }
  const EntryRow& row(int64_t number) const { return rows_[number - 1]; }
  v1::Seeded SeededAt(int64_t number) const { return (*this)[number].Parse().record().seeded(); }
  // Nothing if no entry was made for that seat. The referees' own entries have the empty one.
  std::optional<uint16_t> SeatNumber(const std::string& seat) const;
  std::optional<uint16_t> MemberNumber(const std::string& member) const;

  bool Has(int64_t number) const { return number >= 1 && number <= head(); }
  bool HasPlay(int64_t number) const { return Has(number) && row(number).is_play; }
  // NOT_FOUND unless it has the entry.
  absl::Status Require(int64_t number) const;

  // The active play entries, which are those that are not void, in order.
  const std::vector<int64_t>& timeline() const { return timeline_; }
  int64_t tip() const { return timeline_.empty() ? 0 : timeline_.back(); }
  int64_t ParentOf(int64_t number) const { return row(number).parent; }
  // The record that voided an entry, or 0 if it is active.
  int64_t VoidedBy(int64_t number) const { return row(number).voided_by; }
  bool IsActive(int64_t number) const { return VoidedBy(number) == 0; }
  TipMove TipMoveBetween(int64_t from, int64_t to) const;
  // Every entry that holds the same command as `number`, since amendments carried it over, in
  // order.
  std::vector<int64_t> VersionsOf(int64_t number) const;
  // The active one of those, or 0.
  int64_t StandingAs(int64_t number) const;
  // The first entry of the write that holds `number`.
  int64_t StartOfWrite(int64_t number) const;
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
  // Adds an entry that can come next. `entry` is what `chained` parses to.
  void Add(ChainedEntry chained, const v1::Entry& entry);

  // A snapshot holds all but the entries, which a log that has been loaded from one is then given.
  static auto Members(auto& self) {
    return std::tie(self.rows_, self.bytes_, self.seat_numbers_, self.member_numbers_,
                    self.replacements_, self.attachments_, self.timeline_, self.rewinds_,
                    self.run_member_, self.run_start_);
  }
  void SetEntries(std::vector<ChainedEntry> entries) { entries_ = std::move(entries); }

 private:
  EntryRow RowOf(const v1::Entry& entry);
  int64_t FirstVersionOf(int64_t number) const;
  void AddPlay(const v1::Entry& entry);
  void MoveTip(const v1::Entry& entry, int64_t to);

  std::vector<ChainedEntry> entries_;
  std::vector<EntryRow> rows_;
  size_t bytes_ = 0;
  std::map<std::string, uint16_t> seat_numbers_;
  std::map<std::string, uint16_t> member_numbers_;
  absl::flat_hash_map<int64_t, std::vector<int64_t>> replacements_;  // By a command's first entry.
  AttachmentIndex attachments_;
  std::vector<int64_t> timeline_;
  std::vector<int64_t> rewinds_;  // Those since the last play entry that are not yet redone.
  // The latest play entries that one member made with no one else's between them.
  std::string run_member_;
  int64_t run_start_ = 0;
};

}  // namespace muster::ledger

// A campaign's log with everything that is worked out from it. It does no I/O.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "ledger/log/checkpoints.h"
#include "ledger/log/entry_cache.h"
#include "ledger/log/log.h"
#include "ledger/log/log_usage.h"
#include "ledger/log/position.h"
#include "ledger/log/record_state.h"
#include "ledger/log/roll_index.h"
#include "muster/v1/log.pb.h"
#include "muster/v1/view.pb.h"

namespace muster::ledger {

// The play entries, void ones too, that post to one account.
struct AccountIndex {
  v1::Unit unit = v1::UNIT_UNSPECIFIED;
  std::string currency;
  std::vector<int64_t> entries;
};

// The entry, time and position that a v1::Moment refers to.
struct ResolvedMoment {
  int64_t entry = 0;  // The last entry that had been written.
  absl::Time time;
  std::shared_ptr<const Position> position;
};

// Const methods may run on many threads at once, but not beside any other. A Replayer adds stored
// entries to it.
class History {
 public:
  explicit History(const Rulebook& rulebook)
      : rulebook_(rulebook), position_(std::make_shared<const Position>(rulebook)) {}

  // Adds an entry that can come next, with the position that it led to. That may be null if another
  // entry is added before the history is read. `entry` is what `chained` parses to.
  void Add(ChainedEntry chained, const v1::Entry& entry, std::shared_ptr<const Position> after);

  const Log& log() const { return log_; }
  const RecordState& records() const { return records_; }
  const LogUsage& usage() const { return usage_; }
  const Checkpoints& checkpoints() const { return checkpoints_; }
  const std::shared_ptr<const Position>& position() const { return position_; }

  // Any entry that the log has, with its descriptions. Those need the position just after each
  // event, so this may replay from a checkpoint. Entries are cheapest read in order.
  std::shared_ptr<const LogEntry> Described(int64_t number) const;
  // Spares `Described` that work for an entry that is about to be read.
  void KeepDescribed(const std::shared_ptr<const LogEntry>& entry) const { described_.Keep(entry); }

  // The position just after any entry that the log has, even a void one.
  std::shared_ptr<const Position> PositionAfter(int64_t number) const;
  absl::StatusOr<ResolvedMoment> Find(const v1::Moment& moment, absl::Time now) const;

  int64_t rolls_amended_at() const { return rolls_.amended_at(); }
  std::optional<IndexedRoll> FindRoll(const std::string& label) const {
    return rolls_.Find(log_, label, [](const v1::Roll&) { return true; });
  }
  // The same, but only among the server's rolls of those dice.
  std::optional<IndexedRoll> FindServerRoll(const std::string& label, int count, int sides) const {
    return rolls_.Find(log_, label, [&](const v1::Roll& roll) {
      return roll.source() == v1::ROLL_SOURCE_SERVER && roll.count() == count &&
             roll.sides() == sides;
    });
  }
  // The same, but it passes over dice that were typed for anything but `subject`.
  std::optional<IndexedRoll> FindRollFor(const std::string& label,
                                         const std::string& subject) const {
    return rolls_.Find(log_, label, [&](const v1::Roll& roll) {
      return roll.source() != v1::ROLL_SOURCE_TYPED ||
             (!subject.empty() && roll.subject() == subject);
    });
  }
  // The first entry that a member's request wrote, or 0.
  int64_t FindRequest(const std::string& member, const std::string& request_id) const;
  const std::map<std::string, AccountIndex>& accounts() const { return accounts_; }
  // The latest amendment that inserted a play entry, or changed its command or what it posts, or 0.
  int64_t AmendmentOf(int64_t number) const;

  // An estimate.
  size_t memory_bytes() const;

  // A snapshot, in two steps. This one is quick. The function that it gives does the rest, and
  // does not use the history.
  std::function<std::string()> BeginSnapshot() const;
  // Null if `snapshot` cannot be read. Otherwise it must be given its entries before it is used.
  static std::unique_ptr<History> FromSnapshot(const Rulebook& rulebook, absl::string_view snapshot,
                                               std::string& fingerprint);
  void SetEntries(std::vector<ChainedEntry> entries) { log_.SetEntries(std::move(entries)); }

 private:
  friend class Replayer;

  // Half of the SHA-256 of a member and a request id.
  struct RequestKey {
    uint64_t high = 0;
    uint64_t low = 0;

    static RequestKey Of(const std::string& member, const std::string& request_id);
    bool operator==(const RequestKey&) const = default;
    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const RequestKey& key) {
      return Hash::combine(std::move(hash), key.high);
    }
  };

  // Everything but the entries and the positions.
  static auto Indexes(auto& self) {
    return std::tie(self.log_, self.records_, self.usage_, self.rolls_, self.requests_,
                    self.accounts_, self.amendments_, self.last_amendment_, self.last_amended_);
  }

  void IndexPlay(const v1::Entry& entry);

  const Rulebook& rulebook_;
  Log log_;
  RecordState records_;
  LogUsage usage_;
  RollIndex rolls_;
  absl::flat_hash_map<RequestKey, int64_t> requests_;
  std::map<std::string, AccountIndex> accounts_;
  absl::flat_hash_map<int64_t, int64_t> amendments_;
  int64_t last_amendment_ = 0;
  std::vector<int64_t> last_amended_;  // The entries whose fields or dice it changed.

  std::shared_ptr<const Position> position_;
  Checkpoints checkpoints_;
  mutable EntryCache described_;
};

}  // namespace muster::ledger

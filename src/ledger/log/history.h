// A campaign's log with everything that is worked out from it. It does no I/O.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "ledger/log/log.h"
#include "ledger/log/position.h"
#include "ledger/log/record_state.h"

namespace muster::ledger {

// A roll that was made, and the entry that holds it.
struct IndexedRoll {
  int64_t entry = 0;
  const v1::Roll* roll = nullptr;
};

// The play entries, void ones too, that post to one account.
struct AccountIndex {
  v1::Unit unit = v1::UNIT_UNSPECIFIED;
  std::vector<int64_t> entries;
};

// The entry, time and position that a v1::Moment refers to.
struct ResolvedMoment {
  int64_t entry = 0;  // The last entry that had been written.
  absl::Time time;
  std::shared_ptr<const Position> position;
};

// Const methods may run on many threads at once, but not beside any other.
class History {
 public:
  using BeforeEvent = std::function<void(const v1::PlayEvent&, const Position&)>;

  explicit History(const Rulebook& rulebook)
      : position_(std::make_shared<const Position>(rulebook)) {}

  // Adds an entry that was just decided, with the position that it led to. That may be null if it
  // is no checkpoint and another entry is added next.
  void Add(std::shared_ptr<const LogEntry> log_entry, std::shared_ptr<const Position> after);
  // Adds a decoded entry by applying its events, or fails and changes nothing.
  absl::Status Replay(LogEntry log_entry, const BeforeEvent& before_event = nullptr);
  // The same for each in turn, up to the first that fails. It copies the game only at checkpoints.
  absl::Status ReplayAll(std::vector<LogEntry> entries);

  const Log& log() const { return log_; }
  const RecordState& records() const { return records_; }
  const std::shared_ptr<const Position>& position() const { return position_; }

  // The position just after any entry that the log has, even a void one.
  std::shared_ptr<const Position> PositionAfter(int64_t number) const;
  absl::StatusOr<ResolvedMoment> Find(const v1::Moment& moment, absl::Time now) const;

  // The latest roll with this label, unless a reroll or a fork has discarded it.
  std::optional<IndexedRoll> FindRoll(const std::string& label) const;
  // The first entry that a member's request wrote, or 0.
  int64_t FindRequest(const std::string& member, const std::string& request_id) const;
  const std::map<std::string, AccountIndex>& accounts() const { return accounts_; }
  // The latest amendment that changed a play entry's command or what it posts, or 0.
  int64_t AmendmentOf(int64_t number) const;

 private:
  // `unshared` is null, or a position that no one else has seen, which this may change in place.
  absl::Status Replay(LogEntry log_entry, const BeforeEvent& before_event,
                      std::shared_ptr<Position>& unshared);
  // Works out the position after a play entry, from the nearest that is kept.
  std::shared_ptr<const Position> ReplayFromCheckpoint(int64_t wanted) const;
  void IndexPlay(const v1::Entry& entry);
  void IndexRolls(const v1::Entry& entry);

  Log log_;
  RecordState records_;
  std::shared_ptr<const Position> position_;
  absl::flat_hash_map<int64_t, std::shared_ptr<const Position>> checkpoints_;
  absl::flat_hash_map<absl::string_view, IndexedRoll> rolls_;  // The labels are those in the log.
  absl::flat_hash_set<int64_t> displaced_;  // Entries with a roll that `rolls_` no longer has.
  absl::flat_hash_map<std::pair<std::string, std::string>, int64_t> requests_;
  std::map<std::string, AccountIndex> accounts_;
  absl::flat_hash_map<int64_t, int64_t> amendments_;
  int64_t last_amendment_ = 0;

  // The last past position asked for, so that stepping through a turn applies each entry once.
  mutable std::mutex cursor_mutex_;
  mutable std::shared_ptr<const Position> cursor_;
};

}  // namespace muster::ledger

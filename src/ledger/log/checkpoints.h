// The past positions that are kept, and working out any other from them.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/state_codec.h"
#include "ledger/log/log.h"
#include "ledger/log/position.h"

namespace muster::ledger {

// They are spaced by the bytes of the log, at a multiple of the memory that one takes. So they come
// to a fraction of the log however large the game is, and a replay costs as much as a few copies.
//
// Const methods may run on many threads at once, but not beside any other.
class Checkpoints {
 public:
  // What a snapshot holds.
  struct Kept {
    std::vector<std::shared_ptr<const Position>> positions;
    size_t log_bytes = 0;  // When the last was kept.
  };

  size_t spacing() const { return spacing_; }
  bool IsDue(const Log& log) const;
  // The first must be the position after entry 1.
  void Keep(const Log& log, std::shared_ptr<const Position> position);

  // Holds on for a while to the position that a rewind leaves, for a redo or an amendment.
  void KeepBriefly(std::shared_ptr<const Position> position);

  // The position after the play entry `number`.
  std::shared_ptr<const Position> PositionAfter(const Log& log, int64_t number) const;
  // Lends it to `use`, which may move it on. Reading entries in order then applies each one once.
  void WithPositionAfter(const Log& log, int64_t number,
                         absl::FunctionRef<void(Position&)> use) const;

  // An estimate, which allows for the positions that are worked out.
  size_t memory_bytes() const;

  const Kept& kept() const { return kept_; }
  void Restore(Kept kept);

 private:
  // A position that was worked out lately.
  struct Cursor {
    std::shared_ptr<Position> position;
    bool shared = false;  // Someone else may hold it, so it must not change.
  };

  void Insert(std::shared_ptr<const Position> position);
  // A position that no one else holds.
  std::shared_ptr<Position> WorkOut(const Log& log, int64_t number) const;
  void KeepCursor(Cursor cursor) const;

  Kept kept_;
  absl::flat_hash_map<int64_t, std::shared_ptr<const Position>> by_entry_;
  StateWriter meter_;
  size_t position_bytes_ = 0;  // What the last one added, besides the growth of lists.
  size_t spacing_ = 0;

  mutable std::mutex mutex_;
  mutable std::deque<Cursor> cursors_;
};

}  // namespace muster::ledger

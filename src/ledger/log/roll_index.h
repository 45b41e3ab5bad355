// Finds a roll by its label.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "ledger/log/log.h"

namespace muster::ledger {

// A roll that was made, and the entry that holds it.
struct IndexedRoll {
  int64_t entry = 0;
  std::shared_ptr<const v1::Roll> roll;
};

// A label begins with its turn, so it keeps only which entries rolled in each turn, and reads a
// turn's labels when they are asked for. `Find` may run on many threads at once.
class RollIndex {
 public:
  void Add(const v1::Entry& entry);

  // The roll that stands, or else the one that was voided last, unless a reroll or a fork has
  // discarded it since. `log` has the entries that were added. Only those that `count` are found.
  std::optional<IndexedRoll> Find(const Log& log, const std::string& label,
                                  absl::FunctionRef<bool(const v1::Roll&)> count) const;

  // See Context::rolls_amended_at.
  int64_t amended_at() const { return amended_at_; }

  static auto Members(auto& self) {
    return std::tie(self.entries_by_turn_, self.discarded_at_, self.amended_at_);
  }

 private:
  struct Place {
    int64_t entry = 0;
    int index = 0;
  };
  struct TurnLabels {
    int turn = 0;
    size_t entries_read = 0;  // Of that turn's in `entries_by_turn_`.
    absl::flat_hash_map<size_t, absl::InlinedVector<Place, 1>> by_hash;

    void Add(const v1::Entry& entry);
  };

  // These two need `mutex_`.
  const TurnLabels& LabelsOf(const Log& log, int turn, const std::vector<int64_t>& entries) const;
  const std::shared_ptr<const v1::Entry>& Parsed(const Log& log, int64_t number) const;

  std::map<int, std::vector<int64_t>> entries_by_turn_;
  int64_t discarded_at_ = 0;  // The last record to discard the rolls that were void by then.
  int64_t amended_at_ = 0;

  mutable std::mutex mutex_;
  mutable std::deque<TurnLabels> turns_;  // Those that were asked for last.
  mutable std::shared_ptr<const v1::Entry> parsed_;
};

}  // namespace muster::ledger

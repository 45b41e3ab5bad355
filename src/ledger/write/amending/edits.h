// An amendment's edits, checked and sorted by the entry that each concerns.
#pragma once

#include <map>
#include <vector>

#include "ledger/write/transaction.h"
#include "muster/v1/correction_service.pb.h"

namespace muster::ledger {

struct EntryEdits {
  // What is done to its own command: its `changes`, `dice`, `drop` and `fill_form`.
  v1::Edit command;
  // What is done to the sealed orders that it sent, by their number from 1.
  std::map<int, v1::Edit> orders;
  // The commands to insert after it, in order.
  std::vector<v1::Edit> insertions;

  bool changes_fields() const { return !command.changes().empty() || !orders.empty(); }
  // Whether it can no longer be left as it is.
  bool changes_entry() const {
    return changes_fields() || command.drop() || command.fill_form() || !command.dice().empty();
  }
};

struct Edits {
  // Refuses an edit that is malformed, or that names an entry which cannot be amended.
  static absl::StatusOr<Edits> From(const v1::AmendRequest& request,
                                    const Transaction& transaction);

  // Blank if it has none.
  const EntryEdits& Of(int64_t entry) const;

  std::map<int64_t, EntryEdits> by_entry;             // Never empty.
  google::protobuf::RepeatedField<int32_t> new_dice;  // For rolls that were never made.
  bool fills_form = false;
};

}  // namespace muster::ledger

// Makes an amendment's edits to commands, each just before it is decided.
#pragma once

#include <optional>
#include <vector>

#include "ledger/write/amending/edits.h"

namespace muster::ledger {

// Whether the command of `entry` is of a verb that sends the sealed orders of `seat`.
bool SendsOrdersOf(const std::string& seat, const v1::Entry& entry, const Game& game);

// Every method works at the transaction's position. One that meets an edit with `fill_form` sets
// `form` and leaves its work undone.
class CommandEditor {
 public:
  explicit CommandEditor(const Transaction& transaction) : transaction_(transaction) {}

  // Changes the command of a replacement entry, and the sealed orders that it sends.
  absl::Status Change(const EntryEdits& edits, v1::Entry& entry);
  // The entry for an inserted command, which is made at the time of the one that it follows. A
  // sealed order has none: it waits for the next entry that sends its seat's orders.
  absl::StatusOr<std::optional<v1::Entry>> Insert(const v1::Edit& edit, const v1::Entry& after,
                                                  const std::string& reason);
  // Whether any such order waits for `entry`.
  bool HasOrdersFor(const v1::Entry& entry) const;
  // Refuses if one is still waiting.
  absl::Status CheckAllSent() const;

  const std::optional<v1::Form>& form() const { return form_; }

 private:
  struct WaitingOrder {
    v1::Edit edit;
    v1::Entry given;  // With no command yet.
  };

  absl::Status SetCommand(const v1::Order& order, bool fill_form, const Position& position,
                          v1::Entry& entry);
  absl::Status ChangeCommand(const v1::Edit& edit, const Position& position, v1::Entry& entry);
  absl::Status ChangeOrders(const std::map<int, v1::Edit>& edits, v1::Entry& entry);
  absl::Status AddWaitingOrders(const std::shared_ptr<Position>& position, v1::Entry& entry);
  absl::Status DecideOrder(v1::Entry given, const std::shared_ptr<Position>& position,
                           v1::SentOrder& order, v1::Play& play) const;

  const Transaction& transaction_;
  std::vector<WaitingOrder> waiting_;
  std::optional<v1::Form> form_;
};

}  // namespace muster::ledger

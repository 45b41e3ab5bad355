// Where a command's dice come from, and the rules that keep a roll or a secret from being learnt
// for free.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// Whether a status from a DiceSource is no refusal, but marks where a preview must stop. Its detail
// has the next roll if the caller may see it.
inline bool IsStop(const absl::Status& status) { return absl::IsCancelled(status); }

// A value type, so that a trial can be made with a copy. The transaction must outlive it.
class DiceSource {
 public:
  enum class Use {
    kLastCommand,     // Of a batch, or the only one.
    kEarlierCommand,  // A refusal of a later one could tell how its dice fell.
    kCorrection,      // Earlier rolls are kept, and only new ones are typed or drawn.
  };

  // The server's dice.
  DiceSource(const Transaction& transaction, Use use) : transaction_(&transaction), use_(use) {}
  // Real dice, if the settings let the caller type them.
  static absl::StatusOr<DiceSource> Typed(const Transaction& transaction, Use use,
                                          const google::protobuf::RepeatedField<int32_t>& faces);

  // Gives `roll` its faces and their source. `actor` is giving the command.
  // `earlier` is what the history finds for its label.
  absl::Status Roll(const v1::Actor& actor, std::optional<IndexedRoll> earlier, v1::Roll& roll);
  absl::Status Reveal();
  // Refuses typed dice that no roll has taken.
  absl::Status CheckEmpty() const;

  // Whether it has rolled or revealed something that the caller could not know. A refusal might now
  // give that away.
  bool has_revealed() const { return has_revealed_; }

 private:
  absl::Status TakeTyped(const v1::Actor& actor, const std::optional<IndexedRoll>& earlier,
                         v1::Roll& roll);
  absl::Status CheckLast(absl::string_view action) const;

  const Transaction* transaction_;
  Use use_;
  bool typed_ = false;
  std::vector<int> faces_;
  size_t taken_ = 0;
  bool has_revealed_ = false;
};

}  // namespace muster::ledger

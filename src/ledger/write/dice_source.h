// Where a command's dice come from, and the rules that keep a roll or a secret from being learnt
// for free.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "ledger/write/transaction.h"

namespace muster::ledger {

// Whether a status from a Cup is no refusal, but the place where a preview must stop. Its detail
// has the next roll if the caller may see it.
inline bool IsStop(const absl::Status& status) { return absl::IsCancelled(status); }

// A value type, so that a trial can be made with a copy. The transaction must outlive it.
class Cup {
 public:
  enum class Use {
    kLastCommand,     // Of a batch, or the only one.
    kEarlierCommand,  // A refusal of a later one could tell how its dice fell.
    kCorrection,      // Rolls that were made before stand, and only new ones are typed or drawn.
  };

  // The server's dice.
  Cup(const Transaction& transaction, Use use) : transaction_(&transaction), use_(use) {}
  // Real dice, if the settings let the caller type them.
  static absl::StatusOr<Cup> Typed(const Transaction& transaction, Use use,
                                   const google::protobuf::RepeatedField<int32_t>& faces);

  // Gives `roll` its faces and their source. `actor` is giving the command.
  absl::Status Throw(const v1::Actor& actor, v1::Roll& roll);
  absl::Status Reveal();
  // Refuses typed dice that no roll has taken.
  absl::Status CheckEmpty() const;

  // It has settled something that the caller could not know. A refusal might now give that away.
  bool spent() const { return spent_; }

 private:
  absl::Status TakeTyped(const v1::Actor& actor, const std::optional<Recalled>& earlier,
                         v1::Roll& roll);
  absl::Status CheckLast(absl::string_view deed) const;

  const Transaction* transaction_;
  Use use_;
  bool typed_ = false;
  std::vector<int> faces_;
  size_t taken_ = 0;
  bool spent_ = false;
};

}  // namespace muster::ledger

// What today's rules make of the commands that an amendment will decide again, before any edit. If
// that differed from the log, a rule that has been mended since would rewrite history along with
// the amendment.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ledger/write/dice_source.h"

namespace muster::ledger {

struct Baseline {
  // `record` takes play back to before `entries`. Refuses if any would turn out otherwise.
  static absl::StatusOr<Baseline> Of(const std::vector<int64_t>& entries, const v1::Entry& record,
                                     const Transaction& transaction);

  // What they give where that is not to the byte what is stored, by entry. If the amendment makes
  // no difference to such a command, it keeps the events that it had.
  std::map<int64_t, v1::Play> plays;
  // An old roll was stored without its subject, which only today's rules can tell.
  TypedDice typed_dice;
};

// Equal for two events that differ only in the words of a warning or a refusal that they store.
std::string PayloadWithoutWording(const v1::PlayEvent& event);

}  // namespace muster::ledger

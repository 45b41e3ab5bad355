// Checks the server's dice against the seeds that it has revealed, trusting nothing it computed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/output/entries.h"

namespace muster::cli {

struct DiceVerdict {
  int64_t seeds = 0;     // Revealed, and true to the hash published beforehand.
  int64_t verified = 0;  // Server rolls whose faces follow from such a seed.
  int64_t sealed = 0;    // Server rolls whose seed is still secret.
  int64_t typed = 0;     // Real dice, which no seed can vouch for.
  std::vector<std::string> faults;
};

// `log` is every entry in order, void ones too, and must lead to `head`.
DiceVerdict CheckDice(const Repeated<v1::ShownEntry>& log, const v1::Head& head);

}  // namespace muster::cli

// Labelled dice.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace muster {

struct Dice {
  int count = 1;
  int sides = 6;  // From 2 to 256.
};

inline constexpr Dice kD6{1, 6};

// "D6", "3D6".
std::string DiceName(Dice dice);

// The faces that `seed` gives `label`.
//
// The bytes of HMAC-SHA256(seed, label) are taken in order, then those of the HMAC of that block,
// and so on. A byte b shows b % sides + 1, unless it lies above the last whole multiple of `sides`,
// when it is skipped so that no face is favoured.
std::vector<int> FacesFor(absl::string_view seed, absl::string_view label, Dice dice);

}  // namespace muster

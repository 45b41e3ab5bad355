// Damage to a stored entry.
#pragma once

#include <string>

#include "muster/shared_bytes.h"

namespace muster {

inline void FlipBit(SharedBytes& bytes, size_t place) {
  std::string changed = bytes.ToString();
  changed.at(place) ^= 1;
  bytes = changed;
}

inline void FlipLastBit(SharedBytes& bytes) { FlipBit(bytes, bytes.size() - 1); }

}  // namespace muster

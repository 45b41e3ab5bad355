// Numbers as eight bytes, most significant first, which sort as the numbers do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace muster {

inline constexpr size_t kNumberBytes = 8;

// `number` must not be negative.
inline std::string ToBigEndian(int64_t number) {
  std::string bytes(kNumberBytes, '\0');
  for (size_t i = kNumberBytes; i-- > 0; number >>= 8) bytes[i] = static_cast<char>(number & 0xFF);
  return bytes;
}

// Nothing unless `bytes` could have come from ToBigEndian.
inline std::optional<int64_t> FromBigEndian(absl::string_view bytes) {
  if (bytes.size() != kNumberBytes || (bytes[0] & 0x80) != 0) return std::nullopt;
  int64_t number = 0;
  for (const char byte : bytes) number = (number << 8) | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace muster

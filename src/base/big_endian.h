// Numbers as eight bytes, most significant first, which sort as the numbers do.
#pragma once

#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace muster {

inline constexpr size_t kNumberBytes = 8;

// `number` must not be negative.
inline std::string ToBigEndian(int64_t number) {
  std::string bytes(kNumberBytes, '\0');
  boost::endian::store_big_s64(reinterpret_cast<unsigned char*>(bytes.data()), number);
  return bytes;
}

// Nothing unless `bytes` could have come from ToBigEndian.
inline std::optional<int64_t> FromBigEndian(absl::string_view bytes) {
  if (bytes.size() != kNumberBytes) return std::nullopt;
  const int64_t number =
      boost::endian::load_big_s64(reinterpret_cast<const unsigned char*>(bytes.data()));
  return number < 0 ? std::nullopt : std::optional(number);
}

}  // namespace muster

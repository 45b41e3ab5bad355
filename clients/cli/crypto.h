// What the client needs to check the server's word for itself.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace muster::cli {

inline constexpr size_t kHashBytes = 32;

std::string Sha256(absl::string_view bytes);
std::string HmacSha256(absl::string_view key, absl::string_view bytes);
std::string Hex(absl::string_view bytes);

// 128 random bits, in hex.
std::string RandomId();

}  // namespace muster::cli

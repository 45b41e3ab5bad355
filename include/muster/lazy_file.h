// An attached file whose bytes are read only when they are wanted.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/statusor.h"

namespace muster {

// A campaign's files may come to a gibibyte, so whatever copies them holds one at a time.
struct LazyFile {
  std::string sha256;
  int64_t size = 0;
  // Gives bytes that have that hash, or fails. One thread at a time.
  std::function<absl::StatusOr<std::string>()> read;
};

}  // namespace muster

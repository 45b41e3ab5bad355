// Files that are too large to hold whole.
#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "muster/lazy_file.h"

namespace muster {

// Receives a file in order, in pieces of any size. A failure ends the writing.
using ByteSink = absl::FunctionRef<absl::Status(absl::string_view piece)>;

// Everything that `write` gives its sink, as one string.
absl::StatusOr<std::string> Collect(absl::FunctionRef<absl::Status(ByteSink)> write);

struct ByteRange {
  int64_t offset = 0;
  int64_t size = 0;
};

// Fails unless `file` has all of `range`.
absl::StatusOr<std::string> ReadRange(std::istream& file, ByteRange range);
absl::StatusOr<std::string> HashRange(std::istream& file, ByteRange range);

// The attached file that lies at `range` of an archive or a backup.
LazyFile LazyFileAt(std::shared_ptr<std::istream> file, ByteRange range, std::string sha256);

}  // namespace muster

// A whole campaign as one file. docs/storage.md gives the layout.
#pragma once

#include <istream>
#include <limits>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/streams.h"
#include "muster/archive.h"

namespace muster {

absl::Status WriteArchive(const Archive& archive, ByteSink sink);

// Refuses a file with any byte changed, added or cut off. That detects accidents, not forgery: the
// ledger verifies the campaign inside. `file` must be able to seek, and attachments are read from
// it later. The rest is held in memory: if that comes to more than `most_bytes`, counted as for a
// log's quota, it stops with LOG_FULL.
absl::StatusOr<Archive> ReadArchive(std::shared_ptr<std::istream> file,
                                    size_t most_bytes = std::numeric_limits<size_t>::max());

// The same two, for an archive that is small enough to hold in memory.
absl::StatusOr<std::string> WriteArchive(const Archive& archive);
absl::StatusOr<Archive> ReadArchive(std::string file);

// False once the first bytes of a file show that it is no archive.
bool MayBeginArchive(absl::string_view start);

}  // namespace muster

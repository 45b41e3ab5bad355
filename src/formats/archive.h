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

// What a reader may hold in memory: all of an archive but the contents of its files.
struct ArchiveLimits {
  size_t bytes = std::numeric_limits<size_t>::max();  // Counted as for a log's quota.
  size_t item_bytes = bytes;                          // Of one entry, or of the drafts.
};

// Refuses a file with any byte changed, added or cut off. That detects accidents, not forgery: the
// ledger verifies the campaign inside. `file` must be able to seek, and attachments are read from
// it later. It stops with LOG_FULL as soon as a limit is passed.
absl::StatusOr<Archive> ReadArchive(std::shared_ptr<std::istream> file, ArchiveLimits most = {});

// The same two, for an archive that is small enough to hold in memory.
absl::StatusOr<std::string> WriteArchive(const Archive& archive);
absl::StatusOr<Archive> ReadArchive(std::string file);

// False once the first bytes of a file show that it is no archive.
bool MayBeginArchive(absl::string_view start);

}  // namespace muster

// Keeps an import within the memory that one request may take, whoever made its archive.
#pragma once

#include <cstddef>
#include <istream>
#include <memory>

#include "absl/status/statusor.h"
#include "muster/archive.h"

namespace muster::server {

// `most_log_bytes` is what a campaign on this server can grow to. All in the result is safe to
// parse.
absl::StatusOr<Archive> ReadArchiveToImport(std::shared_ptr<std::istream> file,
                                            size_t most_log_bytes);

}  // namespace muster::server

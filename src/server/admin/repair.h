// `musterd repair`: a new store from all that is sound in a damaged one.
#pragma once

#include <filesystem>
#include <ostream>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace muster::server {

// Writes to `out` what is damaged and what would be kept, and changes nothing unless `agreed` then
// says so. The old store is kept whole in a folder beside the new one.
absl::Status Repair(const std::filesystem::path& folder, absl::FunctionRef<bool()> agreed,
                    std::ostream& out);

}  // namespace muster::server

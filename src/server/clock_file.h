// A clock that a test sets by writing to a file.
#pragma once

#include <filesystem>
#include <functional>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace muster::server {

// The file holds a time, such as 2030-01-31T18:00:00Z, and is read whenever the time is wanted. It
// must hold one now. Whenever it later does not, the clock stays where it was.
absl::StatusOr<std::function<absl::Time()>> ClockFromFile(const std::filesystem::path& file);

}  // namespace muster::server

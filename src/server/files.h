// The few files that the server reads and writes itself. A failure names the path and the cause.
#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster::server {

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t most_bytes);

// Writes a file that only this user can read. After a crash it is whole or it is not there.
absl::Status WritePrivateFile(const std::filesystem::path& path, absl::string_view content);

// Makes a folder that only this user can enter. One that exists is left as it is.
absl::Status MakePrivateFolder(const std::filesystem::path& path);

}  // namespace muster::server

// The few files that the server reads and writes itself. A failure names the path and the cause.
#pragma once

#include <sys/types.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster::server {

// Their number, if they have no name.
std::string NameOfUser(uid_t user);

// "cannot read PATH: No such file or directory". If another user's file is in the way, it says
// whose.
absl::Status Cannot(absl::string_view verb, const std::filesystem::path& path, int error = errno);

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t most_bytes);

// Writes a file that only this user can read. After a crash it is whole or it is not there.
absl::Status WritePrivateFile(const std::filesystem::path& path, absl::string_view content);

// An empty file on `folder`'s disk. It has no name, so it is gone once it is closed.
absl::StatusOr<std::shared_ptr<std::fstream>> OpenTemporaryFile(
    const std::filesystem::path& folder);

// Makes a folder that only this user can enter. One that exists is left as it is.
absl::Status MakePrivateFolder(const std::filesystem::path& path);

// Each of these is one durable step, within one disk. `to` must be absent or empty.
absl::Status MoveFolder(const std::filesystem::path& from, const std::filesystem::path& to);
absl::Status SwapFolders(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace muster::server

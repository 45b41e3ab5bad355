// Reading files and making folders. A failure names the path and the cause.
#pragma once

#include <sys/types.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// The reason of every failure here. It is no part of the API: a program that passes the failure on
// gives it a reason of its own.
inline constexpr char kFileErrorReason[] = "FILE_ERROR";

// A user's login name, or their number if they have none.
std::string NameOfUser(uid_t user);

// "cannot read PATH: No such file or directory". If access is denied to another user's file, it
// names the owner.
absl::Status FileError(absl::string_view verb, const std::filesystem::path& path,
                       int error = errno);

// Both fail if there is more than `most_bytes` to read. `name` is for the failure's sentence.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t most_bytes);
absl::StatusOr<std::string> ReadToEnd(int descriptor, const std::string& name, size_t most_bytes);

// Syncs the folder that holds `path`. Until then a new name may not survive a crash.
absl::Status SyncName(const std::filesystem::path& path);

// An empty file on `folder`'s disk. It has no name, so it is gone once it is closed.
absl::StatusOr<std::shared_ptr<std::fstream>> OpenTemporaryFile(
    const std::filesystem::path& folder);

// Makes a folder that only this user can enter. One that exists is left as it is.
absl::Status MakePrivateFolder(const std::filesystem::path& path);

// Each of these is one durable step, within one disk. `to` must be absent or empty.
absl::Status MoveFolder(const std::filesystem::path& from, const std::filesystem::path& to);
absl::Status SwapFolders(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace muster

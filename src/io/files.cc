#include "io/files.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "text/english.h"
#include "text/unicode.h"

namespace muster {
namespace {

// Says who owns `path`, or else the nearest folder above it that can be seen. Empty if this user
// does.
std::string DescribeOwner(const std::filesystem::path& path) {
  std::error_code unknown;
  std::filesystem::path nearest = std::filesystem::absolute(path, unknown);
  struct stat about{};
  while (stat(nearest.c_str(), &about) != 0) {
    if (!nearest.has_relative_path()) return "";
    nearest = nearest.parent_path();
  }
  if (about.st_uid == geteuid()) return "";
  return absl::StrCat(". The owner of ", nearest.string(), " is ", NameOfUser(about.st_uid),
                      ", and ", program_invocation_short_name, " runs as ", NameOfUser(geteuid()));
}

}  // namespace

std::string NameOfUser(uid_t user) {
  std::array<char, 4096> strings{};
  passwd account{};
  passwd* found = nullptr;
  getpwuid_r(user, &account, strings.data(), strings.size(), &found);
  return found == nullptr ? absl::StrCat(user) : found->pw_name;
}

absl::Status FileError(absl::string_view verb, const std::filesystem::path& path, int error) {
  return Refuse(kFileErrorReason,
                ValidUtf8(absl::StrCat("cannot ", verb, " ", path.string(), ": ",
                                       std::generic_category().message(error),
                                       error == EACCES ? DescribeOwner(path) : "")));
}

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t most_bytes) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return FileError("read", path);
  const absl::Cleanup closer = [file] { close(file); };
  return ReadToEnd(file, path, most_bytes);
}

absl::StatusOr<std::string> ReadToEnd(int descriptor, const std::string& name, size_t most_bytes) {
  std::string content;
  std::array<char, 1 << 16> block{};
  while (const ssize_t size = read(descriptor, block.data(), block.size())) {
    if (size < 0) return FileError("read", name);
    content.append(block.data(), size);
    if (content.size() <= most_bytes) continue;
    const std::string limit = most_bytes % (1 << 20) == 0
                                  ? absl::StrCat(most_bytes >> 20, " MiB")
                                  : Count(static_cast<int64_t>(most_bytes), "byte");
    return Refuse(kFileErrorReason, ValidUtf8(name), " is larger than ", limit)
        .Try("a smaller file");
  }
  return content;
}

absl::Status SyncName(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const int opened = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0) return FileError("sync", folder);
  const absl::Cleanup closer = [opened] { close(opened); };
  return fsync(opened) == 0 ? absl::OkStatus() : FileError("sync", folder);
}

absl::StatusOr<std::shared_ptr<std::fstream>> OpenTemporaryFile(
    const std::filesystem::path& folder) {
  std::string path = folder / "upload.XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) return FileError("write in", folder);
  auto file = std::make_shared<std::fstream>(path, std::ios::binary | std::ios::in | std::ios::out);
  const int error = errno;
  unlink(path.c_str());
  close(descriptor);
  if (!file->is_open()) return FileError("write in", folder, error);
  return file;
}

absl::Status MakePrivateFolder(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.has_filename() ? path : path.parent_path();
  std::error_code ignored;  // If either call fails then so does mkdir, with the cause.
  if (std::filesystem::is_directory(folder, ignored)) return absl::OkStatus();
  std::filesystem::create_directories(folder.parent_path(), ignored);
  if (mkdir(folder.c_str(), S_IRWXU) == 0) return SyncName(folder);
  const int error = errno;
  // Another process may have made it just now.
  if (std::filesystem::is_directory(folder, ignored)) return absl::OkStatus();
  return FileError("make the folder", folder, error);
}

absl::Status MoveFolder(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return FileError("make the folder", to);
  return SyncName(to);
}

absl::Status SwapFolders(const std::filesystem::path& one, const std::filesystem::path& other) {
  if (renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) != 0) {
    return FileError("replace", other);
  }
  RETURN_IF_ERROR(SyncName(one));
  return SyncName(other);
}

}  // namespace muster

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

#include "base/status.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::server {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// A new name is not durable until the folder that holds it is synced.
absl::Status SyncName(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const OpenFile opened(std::fopen(folder.c_str(), "re"), &std::fclose);
  if (opened == nullptr || fsync(fileno(opened.get())) != 0) return Cannot("sync", folder);
  return absl::OkStatus();
}

// Of `path`, or else of the nearest folder above it that can be looked at. Empty if it is this
// user's.
std::string OwnershipInWords(const std::filesystem::path& path) {
  std::error_code unknown;
  std::filesystem::path nearest = std::filesystem::absolute(path, unknown);
  struct stat about{};
  while (stat(nearest.c_str(), &about) != 0) {
    if (!nearest.has_relative_path()) return "";
    nearest = nearest.parent_path();
  }
  if (about.st_uid == geteuid()) return "";
  return absl::StrCat(". The owner of ", nearest.string(), " is ", NameOfUser(about.st_uid),
                      ", and musterd runs as ", NameOfUser(geteuid()));
}

}  // namespace

std::string NameOfUser(uid_t user) {
  std::array<char, 4096> strings{};
  passwd account{};
  passwd* found = nullptr;
  getpwuid_r(user, &account, strings.data(), strings.size(), &found);
  return found == nullptr ? absl::StrCat(user) : found->pw_name;
}

absl::Status Cannot(absl::string_view verb, const std::filesystem::path& path, int error) {
  return Refuse("BAD_FILE", "cannot ", verb, " ", path.string(), ": ",
                std::generic_category().message(error),
                error == EACCES ? OwnershipInWords(path) : "");
}

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path, size_t most_bytes) {
  const OpenFile file(std::fopen(path.c_str(), "rbe"), &std::fclose);
  if (file == nullptr) return Cannot("read", path);
  std::string content;
  std::array<char, 1 << 16> block{};
  while (std::feof(file.get()) == 0) {
    content.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) return Cannot("read", path);
    if (content.size() > most_bytes) {
      return Invalid("TOO_LONG", path.string(), " is longer than ",
                     Grouped(static_cast<int64_t>(most_bytes)), " bytes");
    }
  }
  return content;
}

absl::Status WritePrivateFile(const std::filesystem::path& path, absl::string_view content) {
  std::string draft = path.string() + ".XXXXXX";
  const int descriptor = mkostemp(draft.data(), O_CLOEXEC);  // Its mode is 0600.
  if (descriptor < 0) return Cannot("write", path);
  const OpenFile file(fdopen(descriptor, "wb"), &std::fclose);
  if (file == nullptr ||
      std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fflush(file.get()) != 0 || fsync(descriptor) != 0 ||
      std::rename(draft.c_str(), path.c_str()) != 0) {
    const int error = errno;
    unlink(draft.c_str());
    return Cannot("write", path, error);
  }
  return SyncName(path);
}

absl::StatusOr<std::shared_ptr<std::fstream>> OpenTemporaryFile(
    const std::filesystem::path& folder) {
  std::string path = folder / "upload.XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) return Cannot("write in", folder);
  auto file = std::make_shared<std::fstream>(path, std::ios::binary | std::ios::in | std::ios::out);
  const int error = errno;
  unlink(path.c_str());
  close(descriptor);
  if (!file->is_open()) return Cannot("write in", folder, error);
  return file;
}

absl::Status MakePrivateFolder(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.has_filename() ? path : path.parent_path();
  std::error_code ignored;  // If either call fails then so does mkdir, with the cause.
  if (std::filesystem::is_directory(folder, ignored)) return absl::OkStatus();
  std::filesystem::create_directories(folder.parent_path(), ignored);
  if (mkdir(folder.c_str(), S_IRWXU) != 0) return Cannot("make the folder", folder);
  return SyncName(folder);
}

absl::Status MoveFolder(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return Cannot("make the folder", to);
  return SyncName(to);
}

absl::Status SwapFolders(const std::filesystem::path& one, const std::filesystem::path& other) {
  if (renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) != 0) {
    return Cannot("replace", other);
  }
  RETURN_IF_ERROR(SyncName(one));
  return SyncName(other);
}

}  // namespace muster::server

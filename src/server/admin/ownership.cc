#include "server/admin/ownership.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "io/files.h"
#include "muster/refusal.h"
#include "server/admin/data_folder.h"

namespace muster::server {
namespace {

// Each name is opened within its open folder, since the owner could swap any part of a path for a
// link to another of root's files.
absl::Status GiveTree(const FolderOwner& owner, int parent, const std::filesystem::path& path) {
  const int file =
      openat(parent, path.filename().c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0)
    return errno == ENOENT || errno == ELOOP ? absl::OkStatus() : FileError("open", path);
  const absl::Cleanup closer = [file] { close(file); };
  struct stat about{};
  if (fstat(file, &about) != 0) return FileError("open", path);
  if (S_ISDIR(about.st_mode)) {
    std::error_code gone;
    for (const auto& item : std::filesystem::directory_iterator(path, gone)) {
      RETURN_IF_ERROR(GiveTree(owner, file, item.path()));
    }
  } else if (!S_ISREG(about.st_mode) || about.st_nlink > 1) {
    return absl::OkStatus();
  }
  if (about.st_uid != 0 || fchown(file, owner.user, owner.group) == 0) return absl::OkStatus();
  return FileError("change the owner of", path);
}

absl::Status CheckAccess(const std::filesystem::path& path, int mode,
                         const std::filesystem::path& folder) {
  if (faccessat(AT_FDCWD, path.c_str(), mode, AT_EACCESS) == 0 || errno != EACCES) {
    return absl::OkStatus();
  }
  return Refusal(FileError("use", path))
      .TryTyping("sudo chown -R ", NameOfUser(geteuid()), ": ", folder.string());
}

}  // namespace

std::optional<FolderOwner> ServiceUserOf(const std::filesystem::path& folder) {
  for (const std::filesystem::path& path : {StoreIn(folder), folder}) {
    if (struct stat about{}; stat(path.c_str(), &about) == 0 && about.st_uid != 0) {
      return FolderOwner{about.st_uid, about.st_gid};
    }
  }
  return std::nullopt;
}

absl::Status GiveDataTo(const FolderOwner& owner, const std::filesystem::path& folder) {
  const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (opened < 0) return FileError("open", folder);
  const absl::Cleanup closer = [opened] { close(opened); };
  std::error_code gone;
  for (const auto& item : std::filesystem::directory_iterator(folder, gone)) {
    const std::filesystem::path& path = item.path();
    const std::string name = path.filename();
    if (path == StoreIn(folder) || path == OwnerTokenFileIn(folder) ||
        path == DatabaseNoteIn(folder) || path == CacheIn(folder) ||
        name.starts_with("before-repair-") || name.starts_with("before-restore-")) {
      RETURN_IF_ERROR(GiveTree(owner, opened, path));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckAccessToData(const std::filesystem::path& folder) {
  RETURN_IF_ERROR(CheckAccess(OwnerTokenFileIn(folder), R_OK, folder));
  RETURN_IF_ERROR(CheckAccess(DatabaseNoteIn(folder), R_OK, folder));
  RETURN_IF_ERROR(CheckAccess(StoreIn(folder), R_OK | W_OK | X_OK, folder));
  std::error_code absent;
  for (const auto& item : std::filesystem::directory_iterator(StoreIn(folder), absent)) {
    if (!item.is_regular_file(absent)) continue;
    const std::filesystem::path name = item.path().filename();
    const bool rewritten = name == "LOCK" || name == "SYNCED";
    RETURN_IF_ERROR(CheckAccess(item.path(), rewritten ? R_OK | W_OK : R_OK, folder));
  }
  return absl::OkStatus();
}

}  // namespace muster::server

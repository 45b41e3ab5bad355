#include "io/atomic_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "base/status.h"
#include "io/files.h"

namespace muster {

absl::StatusOr<std::unique_ptr<AtomicFile>> AtomicFile::Create(const std::filesystem::path& path) {
  std::string temporary = path.parent_path() / ".muster-XXXXXX";
  const int file = mkostemp(temporary.data(), O_CLOEXEC);  // Its mode is 0600.
  if (file < 0) return FileError("write", path);
  return std::unique_ptr<AtomicFile>(new AtomicFile(path, temporary, file));
}

absl::StatusOr<std::unique_ptr<AtomicFile>> AtomicFile::CreateFollowingLinks(
    const std::filesystem::path& path) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (!std::filesystem::exists(status)) return Create(path);
  if (std::filesystem::is_regular_file(status)) {
    const std::filesystem::path target = std::filesystem::canonical(path, error);
    if (error) return FileError("write", path, error.value());
    return Create(target);
  }
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return FileError("write", path);
  return std::unique_ptr<AtomicFile>(new AtomicFile(path, "", file));
}

AtomicFile::~AtomicFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

absl::Status AtomicFile::Write(absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) return FileError("write", path_);
    bytes.remove_prefix(written);
  }
  return absl::OkStatus();
}

absl::Status AtomicFile::Commit() {
  if (temporary_.empty()) return absl::OkStatus();
  if (fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), path_.c_str()) != 0) {
    return FileError("write", path_);
  }
  temporary_.clear();
  return absl::OkStatus();
}

absl::Status WritePrivateFile(const std::filesystem::path& path, absl::string_view content) {
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(path));
  RETURN_IF_ERROR(file->Write(content));
  RETURN_IF_ERROR(file->Commit());
  return SyncName(path);
}

absl::Status WriteFollowingLinks(const std::filesystem::path& path, absl::string_view content) {
  ASSIGN_OR_RETURN(const auto file, AtomicFile::CreateFollowingLinks(path));
  RETURN_IF_ERROR(file->Write(content));
  return file->Commit();
}

}  // namespace muster

// Writing a file so that it appears whole or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// It is written under a temporary name and then renamed. Only this user can read it.
class AtomicFile {
 public:
  // Whatever has the name `path` is replaced, even a symbolic link.
  static absl::StatusOr<std::unique_ptr<AtomicFile>> Create(const std::filesystem::path& path);
  // For a path that the user chose: a symbolic link is followed, and a pipe or a device is written
  // directly.
  static absl::StatusOr<std::unique_ptr<AtomicFile>> CreateFollowingLinks(
      const std::filesystem::path& path);

  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  // Leaves nothing behind, unless the file was committed.
  ~AtomicFile();

  absl::Status Write(absl::string_view bytes);
  // Syncs the file and gives it its name.
  absl::Status Commit();

 private:
  AtomicFile(std::filesystem::path path, std::string temporary, int descriptor)
      : path_(std::move(path)), temporary_(std::move(temporary)), descriptor_(descriptor) {}

  std::filesystem::path path_;
  std::string temporary_;  // Empty for a pipe or a device, and once committed.
  int descriptor_;
};

// Writes a whole file with AtomicFile::Create, and makes its name durable too.
absl::Status WritePrivateFile(const std::filesystem::path& path, absl::string_view content);

// Writes a whole file with AtomicFile::CreateFollowingLinks.
absl::Status WriteFollowingLinks(const std::filesystem::path& path, absl::string_view content);

}  // namespace muster

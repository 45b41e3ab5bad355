// Reading and writing the user's files.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <string>

#include "cli/errors.h"

namespace muster::cli {

inline constexpr mode_t kPrivateFile = 0600;

// The whole of a file, or of standard input for "-". One over `most_mib` is refused.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t most_mib = 16);

// A file that appears whole or not at all: it is written beside its place, and then renamed.
class NewFile {
 public:
  static absl::StatusOr<std::unique_ptr<NewFile>> Create(const std::filesystem::path& path,
                                                         mode_t mode);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  // Leaves nothing behind, unless the file was kept.
  ~NewFile();

  absl::Status Write(absl::string_view bytes);
  absl::Status Keep();

 private:
  NewFile(std::filesystem::path path, std::filesystem::path draft, int descriptor)
      : path_(std::move(path)), draft_(std::move(draft)), descriptor_(descriptor) {}

  std::filesystem::path path_;
  std::filesystem::path draft_;  // Empty for a pipe or device, which is written in place.
  int descriptor_;
};

absl::Status WriteFile(const std::filesystem::path& path, absl::string_view bytes, mode_t mode);

// If the shell has sent standard output to a file, takes that file from other users' sight.
absl::Status MakeOutputPrivate();

// "cannot read army.ros: No such file or directory", from `errno`.
absl::Status FileTrouble(const std::string& verb, const std::filesystem::path& path);

}  // namespace muster::cli

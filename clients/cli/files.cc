#include "cli/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "cli/crypto.h"

namespace muster::cli {

absl::Status FileTrouble(const std::string& verb, const std::filesystem::path& path) {
  const std::string cause = std::generic_category().message(errno);
  return Trouble(absl::StrCat("cannot ", verb, " ", path.string(), ": ", cause));
}

absl::StatusOr<std::string> ReadFile(const std::string& path, size_t most_mib) {
  const int file = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return FileTrouble("read", path);
  const absl::Cleanup closer = [file] { close(file); };
  std::string content;
  std::array<char, 1 << 16> buffer{};
  while (const ssize_t size = read(file, buffer.data(), buffer.size())) {
    if (size < 0) return FileTrouble("read", path);
    content.append(buffer.data(), size);
    if (content.size() > most_mib << 20) {
      return Trouble(absl::StrCat(path, " is larger than ", most_mib, " MiB"), "a smaller file");
    }
  }
  return content;
}

absl::StatusOr<std::unique_ptr<NewFile>> NewFile::Create(const std::filesystem::path& path,
                                                         mode_t mode) {
  std::error_code unknown;
  std::filesystem::path place = path;
  std::filesystem::path draft;
  const auto status = std::filesystem::status(path, unknown);
  if (std::filesystem::is_regular_file(status)) {
    // Replace what a symbolic link leads to, and not the link.
    place = std::filesystem::canonical(path, unknown);
  }
  if (std::filesystem::is_regular_file(status) || !std::filesystem::exists(status)) {
    draft = place.parent_path() / (".muster-" + RandomId());
  }
  const int file = draft.empty()
                       ? open(place.c_str(), O_WRONLY | O_CLOEXEC)
                       : open(draft.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode);
  if (file < 0) return FileTrouble("write", path);
  return std::unique_ptr<NewFile>(new NewFile(place, draft, file));
}

NewFile::~NewFile() {
  close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

absl::Status NewFile::Write(absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) return FileTrouble("write", path_);
    bytes.remove_prefix(written);
  }
  return absl::OkStatus();
}

absl::Status NewFile::Keep() {
  if (draft_.empty()) return absl::OkStatus();
  if (fsync(descriptor_) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) {
    return FileTrouble("write", path_);
  }
  draft_.clear();
  return absl::OkStatus();
}

absl::Status WriteFile(const std::filesystem::path& path, absl::string_view bytes, mode_t mode) {
  ASSIGN_OR_RETURN(const auto file, NewFile::Create(path, mode));
  RETURN_IF_ERROR(file->Write(bytes));
  return file->Keep();
}

absl::Status MakeOutputPrivate() {
  struct stat output{};
  if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISREG(output.st_mode) ||
      (output.st_mode & (S_IRWXG | S_IRWXO)) == 0 || fchmod(STDOUT_FILENO, kPrivateFile) == 0) {
    return absl::OkStatus();
  }
  return OrTry(FileTrouble("keep other users from reading", "the output"), "-o FILE");
}

}  // namespace muster::cli

#include "io/temp_dir.h"

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "io/files.h"

namespace muster {

absl::StatusOr<std::unique_ptr<TempDir>> TempDir::Make(const std::filesystem::path& parent,
                                                       const std::string& purpose) {
  const std::string day = absl::FormatTime("%Y-%m-%d", absl::Now(), absl::UTCTimeZone());
  std::string path = parent / absl::StrCat(purpose, "-", day, "-XXXXXX");
  if (mkdtemp(path.data()) == nullptr) return FileError("make a folder in", parent);
  return std::unique_ptr<TempDir>(new TempDir(path));
}

TempDir::~TempDir() {
  std::error_code ignored;  // What is left behind is never read.
  if (!kept_) std::filesystem::remove_all(path_, ignored);
}

}  // namespace muster

#include "io/temp_dir.h"

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "io/files.h"

namespace muster::server {

absl::StatusOr<std::unique_ptr<Workshop>> Workshop::Make(const std::filesystem::path& parent,
                                                         const std::string& purpose) {
  const std::string day = absl::FormatTime("%Y-%m-%d", absl::Now(), absl::UTCTimeZone());
  std::string path = parent / absl::StrCat(purpose, "-", day, "-XXXXXX");
  if (mkdtemp(path.data()) == nullptr) return Cannot("make a folder in", parent);
  return std::unique_ptr<Workshop>(new Workshop(path));
}

Workshop::~Workshop() {
  std::error_code ignored;  // What is left behind is never read.
  if (!kept_) std::filesystem::remove_all(path_, ignored);
}

}  // namespace muster::server

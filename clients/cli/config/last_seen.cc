#include "cli/config/last_seen.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/config/logins.h"
#include "cli/input/files.h"
#include "crypto/crypto.h"
#include "io/atomic_file.h"
#include "io/files.h"

namespace muster::cli {
namespace {

// Each costs the next command a call.
constexpr size_t kMostLooks = 8;

// Beside the logins, or for someone whose home is read-only, among the temporary files.
std::filesystem::path LastSeenFolder() {
  const auto usual = MakeConfigSubfolder("shown");
  if (usual.ok() && access(usual->c_str(), W_OK | X_OK) == 0) return *usual;
  std::error_code none;
  std::filesystem::path folder =
      std::filesystem::temp_directory_path(none) / absl::StrCat("muster-shown-", geteuid());
  struct stat made{};
  if (none || !MakePrivateFolder(folder).ok() || lstat(folder.c_str(), &made) != 0) return {};
  // Anyone may have made it first.
  const bool own = S_ISDIR(made.st_mode) && made.st_uid == geteuid() &&
                   (made.st_mode & (S_IRWXG | S_IRWXO)) == 0;
  return own ? folder : std::filesystem::path();
}

}  // namespace

LastSeen::LastSeen(const LoginLink& link, const std::string& campaign, int64_t head)
    : path_(LastSeenFolder()), head_(head) {
  if (!path_.empty()) {
    path_ /= absl::BytesToHexString(
        Sha256(absl::StrCat(link.server.address, "/", campaign, "#", link.token)));
  }
  Load();
}

std::vector<int64_t> LastSeen::EarlierLooks() const {
  std::vector<int64_t> earlier = looks_;
  std::erase(earlier, latest_);
  return earlier;
}

void LastSeen::Looked(int64_t after, int64_t through) {
  Load();
  if (after == 0 && through >= head_) {
    // This also forgets numbers beyond the head, which a restore leaves behind.
    latest_ = 0;
    looks_.clear();
  }
  std::erase_if(looks_, [&](int64_t look) { return look >= after && look <= through; });
  if (looks_.empty() || looks_.back() < through) looks_.push_back(through);
  if (looks_.size() > kMostLooks) looks_.erase(looks_.begin() + 1);
  latest_ = std::max(latest_, through);
  Save();
}

void LastSeen::Replied(int64_t after, int64_t through) {
  Load();
  if (!looks_.empty() && looks_.back() == after) looks_.back() = through;
  latest_ = std::max(latest_, through);
  Save();
}

// Another command, such as a watch, may have written it since. A damaged file counts as empty.
void LastSeen::Load() {
  if (!saved_) return;
  text_on_disk_ = path_.empty() ? "" : ReadInput(path_).value_or("");
  std::istringstream words(text_on_disk_);
  looks_.clear();
  if (!(words >> latest_) || latest_ < 0) latest_ = 0;
  for (int64_t look = 0; looks_.size() < kMostLooks && words >> look && look > 0;) {
    looks_.push_back(look);
  }
}

void LastSeen::Save() {
  if (Text() == text_on_disk_) return;
  saved_ = !path_.empty() && WriteFollowingLinks(path_, Text()).ok();
  if (saved_) text_on_disk_ = Text();
}

std::string LastSeen::Text() const {
  return absl::StrCat(latest_, "\n", absl::StrJoin(looks_, " "), "\n");
}

}  // namespace muster::cli

#include "server/data_folder.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/crypto.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "server/files.h"
#include "store/rocks_store.h"

namespace muster::server {
namespace {

absl::StatusOr<std::string> OwnerTokenIn(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  constexpr size_t kShortest = 20;
  constexpr size_t kLongest = 1000;

  std::error_code ignored;  // Reading the file fails with the same cause.
  if (fs::status(file, ignored).type() == fs::file_type::not_found) {
    RETURN_IF_ERROR(WritePrivateFile(file, TokenFrom(RandomBytes(kHashBytes)) + "\n"));
    spdlog::info("wrote the owner's token to {}", file.string());
  }
  ASSIGN_OR_RETURN(std::string token, ReadFile(file, kLongest));
  absl::StripAsciiWhitespace(&token);
  if (token.size() < kShortest || !std::ranges::all_of(token, absl::ascii_isgraph)) {
    return Refuse("BAD_OWNER_TOKEN", file.string(), " does not hold a token of ", kShortest,
                  " characters or more")
        .Try("deleting it, to be given a new one");
  }
  const fs::perms outsiders = fs::perms::group_read | fs::perms::others_read;
  if ((fs::status(file, ignored).permissions() & outsiders) != fs::perms::none) {
    spdlog::warn("other users can read the owner's token; try chmod 600 {}", file.string());
  }
  return token;
}

}  // namespace

absl::StatusOr<DataFolder> OpenDataFolder(const std::filesystem::path& folder) {
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  RETURN_IF_ERROR(MakePrivateFolder(folder / "store"));
  DataFolder data;
  // The store first: its lock keeps two servers from each writing a token.
  ASSIGN_OR_RETURN(data.store, OpenRocksStore(folder / "store"));
  ASSIGN_OR_RETURN(data.owner_token, OwnerTokenIn(folder / "owner.token"));
  return data;
}

}  // namespace muster::server

// The folder that `musterd --data` names: `store/` and `owner.token`.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "muster/store.h"

namespace muster::server {

struct DataFolder {
  std::unique_ptr<Store> store;
  std::string owner_token;
};

// Makes whatever is missing, for this user's eyes only. So deleting `owner.token` and starting
// again ends the old token.
absl::StatusOr<DataFolder> OpenDataFolder(const std::filesystem::path& folder);

}  // namespace muster::server

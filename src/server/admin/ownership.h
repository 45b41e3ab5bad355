// A data folder belongs to the service's user, and its commands are often run by root.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>

#include "absl/status/status.h"

namespace muster::server {

struct FolderOwner {
  uid_t user = 0;
  gid_t group = 0;
};

// Whose the store in `folder` is, or else the folder itself. Nothing if both are root's or absent.
std::optional<FolderOwner> ServiceUserOf(const std::filesystem::path& folder);

// Gives `owner` whatever musterd keeps in `folder` that is root's. It follows no link.
absl::Status GiveDataTo(const FolderOwner& owner, const std::filesystem::path& folder);

// Fails, naming the file and its owner, if this user cannot use what musterd keeps in `folder`.
absl::Status CheckAccessToData(const std::filesystem::path& folder);

}  // namespace muster::server

// The logins that this person has, kept in muster/config.toml under the XDG config folder.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/errors.h"
#include "cli/net/login_link.h"

namespace muster::cli {

struct Config {
  // The server and campaign in use; each is empty if there is none.
  std::string address;
  std::string campaign;
  // At most one for each campaign of each server, and one for each server's owner.
  std::vector<LoginLink> logins;

  // The login to exactly this campaign, or the owner's if it is empty. Null if there is none.
  const LoginLink* Find(const std::string& server_address, const std::string& name) const;
  void Use(const LoginLink& link);
  void Remember(const LoginLink& login);
  void Forget(const LoginLink& login);
};

// The folder of all that muster keeps for this person. It may not exist yet.
absl::StatusOr<std::filesystem::path> ConfigFolder();
// Makes the config folder and `name` within it, so that only this user can open either.
absl::StatusOr<std::filesystem::path> MakeConfigSubfolder(const std::string& name);

// Empty if there is no file.
absl::StatusOr<Config> LoadConfig();
// Reads, changes and replaces the file under a lock, so that two commands lose no token.
absl::Status UpdateConfig(const std::function<void(Config&)>& change);

}  // namespace muster::cli

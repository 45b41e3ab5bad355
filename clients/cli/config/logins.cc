#include "cli/config/logins.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "cli/config/logins_toml.h"
#include "cli/input/files.h"
#include "cli/output/console.h"
#include "io/atomic_file.h"
#include "io/files.h"
#include "text/names.h"

namespace muster::cli {
namespace {

constexpr char kConfigName[] = "config.toml";

}  // namespace

const LoginLink* Config::Find(const std::string& server_address, const std::string& name) const {
  const LoginLink* found = nullptr;
  for (const LoginLink& login : logins) {
    if (login.server.address != server_address) continue;
    if (login.campaign == name) return &login;
    if (!login.campaign.empty() && SameName(login.campaign, name)) found = &login;
  }
  return found;
}

void Config::Use(const LoginLink& link) {
  address = link.server.address;
  campaign = link.campaign;
}

void Config::Forget(const LoginLink& login) {
  std::erase_if(logins, [&](const LoginLink& old) {
    return old.server.address == login.server.address && old.campaign == login.campaign;
  });
}

void Config::Remember(const LoginLink& login) {
  Forget(login);
  logins.push_back(login);
}

absl::StatusOr<std::filesystem::path> ConfigFolder() {
  if (const std::filesystem::path xdg = GetEnv("XDG_CONFIG_HOME"); !xdg.empty()) {
    return xdg / "muster";
  }
  if (const std::filesystem::path home = GetEnv("HOME"); !home.empty()) {
    return home / ".config" / "muster";
  }
  return ClientError("there is no folder to keep logins in", "setting HOME or XDG_CONFIG_HOME");
}

absl::StatusOr<std::filesystem::path> MakeConfigSubfolder(const std::string& name) {
  ASSIGN_OR_RETURN(const std::filesystem::path folder, ConfigFolder());
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  RETURN_IF_ERROR(MakePrivateFolder(folder / name));
  return folder / name;
}

absl::StatusOr<Config> LoadConfig() {
  const absl::StatusOr<std::filesystem::path> folder = ConfigFolder();
  std::error_code unknown;
  if (!folder.ok() || !std::filesystem::exists(*folder / kConfigName, unknown)) return Config{};
  const std::string path = *folder / kConfigName;
  ASSIGN_OR_RETURN(const std::string text, ReadInput(path));
  return ParseConfig(text, path);
}

absl::Status UpdateConfig(const std::function<void(Config&)>& change) {
  ASSIGN_OR_RETURN(const std::filesystem::path folder, ConfigFolder());
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  const int lock = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (lock < 0) return FileError("open", folder);
  const absl::Cleanup unlock = [lock] { close(lock); };
  if (flock(lock, LOCK_EX) != 0) return FileError("lock", folder);

  ASSIGN_OR_RETURN(Config config, LoadConfig());
  change(config);
  return WriteFollowingLinks(folder / kConfigName, ConfigText(config));
}

}  // namespace muster::cli

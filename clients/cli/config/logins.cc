#include "cli/config/logins.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "absl/cleanup/cleanup.h"
#include "cli/config/logins_toml.h"
#include "cli/files.h"
#include "cli/output/console.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

constexpr char kConfigName[] = "config.toml";

}  // namespace

const Link* Config::Find(const std::string& server_address, const std::string& name) const {
  const Link* found = nullptr;
  for (const Link& login : logins) {
    if (login.server.address != server_address) continue;
    if (login.campaign == name) return &login;
    if (!login.campaign.empty() && SameName(login.campaign, name)) found = &login;
  }
  return found;
}

void Config::Use(const Link& link) {
  address = link.server.address;
  campaign = link.campaign;
}

void Config::Forget(const Link& login) {
  std::erase_if(logins, [&](const Link& old) {
    return old.server.address == login.server.address && old.campaign == login.campaign;
  });
}

void Config::Remember(const Link& login) {
  Forget(login);
  logins.push_back(login);
}

absl::StatusOr<std::filesystem::path> ConfigFolder() {
  if (const std::filesystem::path xdg = Environment("XDG_CONFIG_HOME"); !xdg.empty()) {
    return xdg / "muster";
  }
  if (const std::filesystem::path home = Environment("HOME"); !home.empty()) {
    return home / ".config" / "muster";
  }
  return Trouble("there is no folder to keep logins in", "setting HOME or XDG_CONFIG_HOME");
}

absl::Status MakePrivateFolder(const std::filesystem::path& folder) {
  std::filesystem::path made;
  for (const std::filesystem::path& part : folder) {
    made /= part;
    if (mkdir(made.c_str(), S_IRWXU) != 0 && errno != EEXIST) return FileTrouble("make", made);
  }
  return absl::OkStatus();
}

absl::StatusOr<Config> LoadConfig() {
  const absl::StatusOr<std::filesystem::path> folder = ConfigFolder();
  std::error_code unknown;
  if (!folder.ok() || !std::filesystem::exists(*folder / kConfigName, unknown)) return Config{};
  const std::string path = *folder / kConfigName;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  return ParseConfig(text, path);
}

absl::Status UpdateConfig(const std::function<void(Config&)>& change) {
  ASSIGN_OR_RETURN(const std::filesystem::path folder, ConfigFolder());
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  const int lock = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (lock < 0) return FileTrouble("open", folder);
  const absl::Cleanup unlock = [lock] { close(lock); };
  if (flock(lock, LOCK_EX) != 0) return FileTrouble("lock", folder);

  ASSIGN_OR_RETURN(Config config, LoadConfig());
  change(config);
  return WriteFile(folder / kConfigName, ConfigText(config), kPrivateFile);
}

}  // namespace muster::cli

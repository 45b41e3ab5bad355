#include "cli/home/config.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <toml++/toml.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <sstream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "cli/files.h"
#include "cli/ui/console.h"
#include "cli/ui/text.h"

namespace muster::cli {
namespace {

constexpr char kConfigName[] = "config.toml";

absl::StatusOr<Config> ParseConfig(const std::string& text, const std::string& path) {
  const auto damaged = [&](const toml::source_region& where, std::string_view cause) {
    return Trouble(absl::StrCat(path, " line ", where.begin.line, ": ", std::string(cause)),
                   "mend that line, or delete the file and log in again");
  };
  toml::table file;
  try {
    file = toml::parse(text);
  } catch (const toml::parse_error& error) {
    return damaged(error.source(), error.description());
  }
  Config config{.address = file["server"].value_or(""), .campaign = file["campaign"].value_or("")};
  const toml::array* logins = file["login"].as_array();
  if (logins == nullptr) return config;
  for (const toml::node& node : *logins) {
    const toml::node_view<const toml::node> login(node);
    absl::StatusOr<Link> link = ParseLink(login["link"].value_or(""));
    if (!link.ok()) return damaged(node.source(), "this login has no proper link");
    link->server.ca_file = login["tls_ca"].value_or("");
    config.logins.push_back(*link);
  }
  return config;
}

std::string ConfigText(const Config& config) {
  toml::array logins;
  for (const Link& link : config.logins) {
    toml::table login{{"link", link.ToString()}};
    if (!link.server.ca_file.empty()) login.insert("tls_ca", link.server.ca_file);
    logins.push_back(login);
  }
  std::ostringstream text;
  text << "# Written by `muster login` and `muster use`. Each link holds a secret token.\n"
       << toml::table{{"server", config.address}, {"campaign", config.campaign}, {"login", logins}}
       << "\n";
  return text.str();
}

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

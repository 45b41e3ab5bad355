#include "cli/config/logins_toml.h"

#include <toml++/toml.h>

#include <sstream>

#include "absl/strings/str_cat.h"

namespace muster::cli {

absl::StatusOr<Config> ParseConfig(const std::string& text, const std::string& path) {
  const auto damaged = [&](const toml::source_region& where, std::string_view cause) {
    return ClientError(absl::StrCat(path, " line ", where.begin.line, ": ", std::string(cause)),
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
    absl::StatusOr<LoginLink> link = ParseLink(login["link"].value_or(""));
    if (!link.ok()) return damaged(node.source(), "this login has no proper link");
    link->server.ca_file = login["tls_ca"].value_or("");
    config.logins.push_back(*link);
  }
  return config;
}

std::string ConfigText(const Config& config) {
  toml::array logins;
  for (const LoginLink& link : config.logins) {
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

}  // namespace muster::cli

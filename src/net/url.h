// URLs and host names, for the server's addresses and the command line's links.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace muster {

struct Url {
  std::string scheme;  // In small letters.
  std::string host;    // An IPv6 address is in brackets.
  std::optional<int> port;
  std::string path;      // Unescaped. It is "/" if there is none.
  std::string fragment;  // As written.
};

// Nothing if `text` is not a URL with a host, or if it has a user name.
std::optional<Url> ParseUrl(absl::string_view text);

// Whether `host` is known to mean this machine, without looking it up.
bool IsLoopbackHost(const std::string& host);

}  // namespace muster

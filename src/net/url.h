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
  std::string query;     // As written.
  std::string fragment;  // As written.

  bool IsWeb() const { return scheme == "http" || scheme == "https"; }
  // "https://club.example", in small letters, and with no port if that is the scheme's usual one.
  std::string Origin() const;
};

// Nothing if `text` is not a URL with a host, or if it has a user name.
std::optional<Url> ParseUrl(absl::string_view text);

// Nothing unless `text` is an http or https URL that ends with its host or port.
std::optional<Url> ParseOrigin(absl::string_view text);

// For one part of a path or a query. Only letters and digits of ASCII, and -._~, stay as they are.
std::string PercentEncoded(absl::string_view text);
std::string PercentDecoded(absl::string_view text);

// Whether `host` is known to mean this machine, without looking it up.
bool IsLoopbackHost(const std::string& host);

}  // namespace muster

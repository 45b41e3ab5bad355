// HTTP as the rest of the gateway sees it, without the headers of the library that parses it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace muster::server::gateway {

// Names are in lower case.
using Headers = std::map<std::string, std::string>;

struct HttpRequest {
  std::string method;
  std::string path;
  std::string query;
  Headers headers;
  std::string body;
  std::string peer;  // The PeerKey of whoever made it, behind any proxy.

  // Empty if it was not sent.
  absl::string_view Header(const std::string& name) const;
  bool AcceptsGzip() const;
};

struct HttpResponse {
  int status = 200;
  Headers headers;
  std::string body;
  bool streams = false;              // The body is still to come, and its length is not known.
  std::vector<std::string> cookies;  // Each is a Set-Cookie header of its own.
};

// One sentence as plain text.
HttpResponse TextError(int status, absl::string_view sentence);

// Adds what every reply carries: the policy that keeps a page to its own scripts and server.
void AddSafetyHeaders(Headers& headers);

std::string Gzip(absl::string_view bytes);

}  // namespace muster::server::gateway

// Where a server is, and the links that let people in: muster://HOST:PORT/CAMPAIGN#TOKEN.
#pragma once

#include <string>

#include "cli/errors.h"

namespace muster::cli {

struct Server {
  std::string address = "127.0.0.1:7460";  // Always HOST:PORT.
  bool tls = false;
  std::string ca_file;  // Empty to trust the system's authorities.

  bool IsLoopback() const;
};

struct Link {
  Server server;
  std::string campaign;  // Empty for the server's owner.
  std::string token;

  std::string ToString() const;
};

// Reads HOST, HOST:PORT, or either after muster:// or musters:// (which asks for TLS).
absl::StatusOr<Server> ParseServer(absl::string_view text);
// A failure never repeats the text, which holds a token.
absl::StatusOr<Link> ParseLink(absl::string_view text);

// Whether it could be sent as a bearer token at all.
bool IsToken(absl::string_view text);

}  // namespace muster::cli

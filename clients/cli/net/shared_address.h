// The server as other people reach it, for the links that are given to them.
#pragma once

#include <string>

#include "cli/net/connection.h"

namespace muster::cli {

struct SharedAddress {
  ServerAddress server;
  bool is_web = false;  // Otherwise it is the port for gRPC, since no browser can reach the server.

  std::string LinkTo(const std::string& campaign, const std::string& token) const;
  // The address of a page or a file, or just `path` if no browser can reach the server.
  std::string UrlOf(const std::string& path) const {
    return (is_web ? server.WebOrigin() : "") + path;
  }
};

// The first that there is of `typed` (as ParseServer reads it), the server's public address, and
// the address of this connection.
absl::StatusOr<SharedAddress> FindSharedAddress(ServerConnection& connection,
                                                const std::string& typed = "");

}  // namespace muster::cli

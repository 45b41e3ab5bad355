// Finding a server's gRPC port from its web port, for logging in with a browser's link.
#pragma once

#include "cli/errors.h"
#include "cli/net/login_link.h"

namespace muster::cli {

// Gives `web` with its port replaced, unless a proxy there passes gRPC on too. It sends no token,
// and follows no redirect.
absl::StatusOr<ServerAddress> FindGrpcPort(const ServerAddress& web);

}  // namespace muster::cli

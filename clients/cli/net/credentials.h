// How the command line knows that it has reached the right server.
#pragma once

#include <memory>

#include "cli/errors.h"
#include "cli/net/login_link.h"

namespace grpc {
class ChannelCredentials;
}  // namespace grpc

namespace muster::cli {

// With a pin it trusts that one key, under any name. Otherwise it trusts authorities.
absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> CredentialsFor(
    const ServerAddress& server);

// What to try when a server does not prove who it is.
const char* HintForUnprovenServer(const ServerAddress& server);

}  // namespace muster::cli

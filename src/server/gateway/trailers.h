// How each protocol says that a call has ended.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "server/gateway/generic_client.h"

namespace muster::server::gateway {

// For a refusal of the gateway's own, which then looks like any service's.
CallStatus CallStatusOf(const absl::Status& status);

// Connect's HTTP status for a call with one reply.
int HttpStatusOf(const CallStatus& status);

// Connect's JSON for a failure. The Refusal is in `details`, as bytes and again as JSON.
std::string ConnectError(const CallStatus& status);

// The body of gRPC-Web's last frame.
std::string GrpcWebTrailers(const CallStatus& status);

}  // namespace muster::server::gateway

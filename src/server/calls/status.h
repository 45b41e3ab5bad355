// Reading a call's token, and turning its outcome into a gRPC status.
#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/status.h>

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "muster/refusal.h"

namespace muster::server {

// The reason with which streams end when the server stops, which is no fault.
inline constexpr char kStopping[] = "SERVER_STOPPING";

// UNAVAILABLE, with that reason.
Refusal ServerIsStopping();

// The token in `authorization: Bearer <token>`, or empty.
std::string ParseBearerToken(absl::string_view authorization);

// The last with that name, or empty.
absl::string_view HeaderOf(const grpc::ServerContextBase& context, const char* name);

// In which the gateway passes on the PeerKey of its client.
inline constexpr char kPeerHeader[] = "muster-peer-bin";

// Marks the headers of a stream that has opened, since a refusal comes with headers too.
inline constexpr char kOpenedHeader[] = "muster-opened";

// A failure gets its v1::Refusal as the status's details. One that is the server's own is logged.
grpc::Status ToGrpc(const absl::Status& status);

// Does the work of a call. An exception is logged, and fails that call alone.
absl::Status CatchExceptions(absl::FunctionRef<absl::Status()> work);

}  // namespace muster::server

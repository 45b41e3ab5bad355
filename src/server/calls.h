// What every RPC does on its way in and out.
#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/status.h>

#include <string>
#include <utility>

#include "absl/status/statusor.h"

namespace muster::server {

// The reason with which streams end when the server stops, which is no fault.
inline constexpr char kStopping[] = "SERVER_STOPPING";

// The token in `authorization: Bearer <token>`, or empty.
std::string TokenOf(const grpc::ServerContextBase& context);

// A failure gets its v1::Refusal as the status's details. One that is the server's own is logged.
grpc::Status ToGrpc(const absl::Status& status);

// Ends a call with one reply.
template <typename Response>
grpc::Status Answer(absl::StatusOr<Response> result, Response& response) {
  if (!result.ok()) return ToGrpc(result.status());
  response = *std::move(result);
  return grpc::Status::OK;
}

}  // namespace muster::server

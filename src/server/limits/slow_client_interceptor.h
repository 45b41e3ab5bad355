// Keeps callers who dawdle from taking the threads, and callers who do not from being shown out.
#pragma once

#include <grpcpp/support/server_interceptor.h>

#include <chrono>
#include <memory>

#include "server/net/listener.h"

namespace muster::server {

// A call holds a thread until its request has come and what it sends is read, and reflection holds
// one until its caller is done. When there are too many of either, or a send outlasts `patience`,
// the caller is hung up on: cancelling the call would not free a thread that is stuck behind a full
// socket. And a connection is kept while it has a call of the API. `porter` must outlive the calls.
std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeUsher(
    Porter& porter, std::chrono::milliseconds patience);

}  // namespace muster::server

// Stops slow clients from taking all the threads, and protects active connections from eviction.
#pragma once

#include <grpcpp/support/server_interceptor.h>

#include <chrono>
#include <memory>

#include "server/net/listener.h"

namespace muster::server {

// A call holds a thread until its request has come and what it sends is read, and reflection holds
// one until its caller is done. When there are too many of either, or a send takes longer than
// `send_timeout`, the caller's socket is shut down: cancelling the call would not free a thread
// that is stuck behind a full socket. And a connection is kept while it has a call of the API.
// `listener` must outlive the calls.
std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>
MakeSlowClientInterceptorFactory(GrpcListener& listener, std::chrono::milliseconds send_timeout);

}  // namespace muster::server

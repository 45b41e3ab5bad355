// Keeps callers who dawdle from taking the threads, and callers who do not from being shown out.
#pragma once

#include <grpcpp/support/server_interceptor.h>

#include <memory>

#include "server/porter.h"

namespace muster::server {

// A call holds a thread until its reply is read, and reflection holds one until its caller is done.
// Past `limits::kWaitingCalls`, the longest wait of the peer with most is ended. And while a call
// of the API is being served, its connection is kept. `porter` must outlive the calls.
std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeUsher(Porter& porter);

}  // namespace muster::server

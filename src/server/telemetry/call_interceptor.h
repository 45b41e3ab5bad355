// Counts and logs every call of the API, whichever service answers it.
#pragma once

#include <grpcpp/support/server_interceptor.h>

#include <memory>

namespace muster::server {

class Metrics;

// Null if there are no `metrics` and calls are not logged.
std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>
MakeMetricsInterceptorFactory(Metrics* metrics);

}  // namespace muster::server

// Counts and logs every call of the API, whichever service answers it.
#pragma once

#include <grpcpp/server_builder.h>

namespace muster::server {

class Metrics;

// Adds nothing to a call if there are no `metrics` and calls are not logged.
void ObserveCalls(grpc::ServerBuilder& builder, Metrics* metrics);

}  // namespace muster::server

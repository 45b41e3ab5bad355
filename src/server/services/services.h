// Every RPC of muster.v1. They check only that a token is live: the ledger checks what it may do.
#pragma once

#include <grpcpp/impl/service_type.h>

#include <atomic>
#include <memory>
#include <vector>

#include "muster/ledger.h"
#include "server/limits/token_limits.h"
#include "server/net/listener.h"
#include "server/options.h"
#include "server/services/presets.h"
#include "server/services/watch_streams.h"

namespace muster::server {

// Where the server listens, which is known only once it does. 0 stands for nowhere.
struct Ports {
  std::atomic<int> grpc = 0;
  std::atomic<int> web = 0;
  std::atomic<bool> web_is_local = false;
};

// What the services call.
struct ServiceContext {
  const Ledger& ledger;
  const Rulebook& rulebook;
  WatchStreams& watches;
  const Ports& ports;
  TokenLimits& token_limits;
  GrpcListener& listener;
  const ServerOptions& options;
  const Presets presets{ledger, rulebook};
};

// `context` must outlive the services.
std::vector<std::unique_ptr<grpc::Service>> MakeServices(const ServiceContext& context);

}  // namespace muster::server

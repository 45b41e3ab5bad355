// Every RPC of muster.v1. They ask only whether a token is live: the ledger checks what it may do.
#pragma once

#include <grpcpp/impl/service_type.h>

#include <atomic>
#include <memory>
#include <vector>

#include "muster/ledger.h"
#include "server/limits/rate_limiter.h"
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
struct Backend {
  const Ledger& ledger;
  const Rulebook& rulebook;
  Watches& watches;
  const Ports& ports;
  Door& door;
  Porter& porter;
  const Hosting& hosting;
  const Presets presets{ledger, rulebook};
};

// `backend` must outlive the services.
std::vector<std::unique_ptr<grpc::Service>> MakeServices(const Backend& backend);

}  // namespace muster::server

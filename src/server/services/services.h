// Every RPC of muster.v1. They check only that a token is live: the ledger checks what it may do.
#pragma once

#include <atomic>
#include <stop_token>

#include "muster/ledger.h"
#include "server/calls/authenticator.h"
#include "server/calls/scheduler.h"
#include "server/limits/token_limits.h"
#include "server/options.h"
#include "server/services/presets.h"

namespace muster::server {

class Routes;

// Where the server listens, which is known only once it does. 0 stands for nowhere.
struct Ports {
  std::atomic<int> grpc = 0;
  std::atomic<int> web = 0;
  std::atomic<bool> grpc_is_local = false;
  std::atomic<bool> web_is_local = false;
};

// What the services call.
struct ServiceContext {
  const Ledger& ledger;
  const Rulebook& rulebook;
  const ServerOptions& options;
  const Ports& ports;
  TokenLimits& token_limits;
  Authenticator& authenticator;
  Scheduler& scheduler;
  Scheduler& transfers;      // Its threads wait for callers.
  std::stop_token stopping;  // Streams that could go on for ever must then end.
  const Presets presets{ledger, rulebook};
};

void AddServices(Routes& routes);

}  // namespace muster::server

// The server: muster.v1, health and reflection on one port, and the browsers' gateway on another.
#pragma once

#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "muster/ledger.h"
#include "server/gateway/gateway.h"
#include "server/net/endpoint.h"
#include "server/options.h"

namespace muster::server {

class Server {
 public:
  // It is serving once this returns. `ledger`, `rulebook` and what `options` points to must outlive
  // it.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const Ledger& ledger, const Rulebook& rulebook, Endpoint endpoint,
      std::optional<gateway::GatewayOptions> web = {}, const ServerOptions& options = {});

  // Ends the watchers, gives other calls a moment to answer, and waits for every write under way.
  virtual ~Server() = default;

  // For a server that has TLS. New connections to both ports get `identity`, unless it is faulty.
  virtual absl::Status ReplaceIdentity(const TlsIdentity& identity) = 0;

  // With the port that was picked, if 0 was asked for.
  virtual const Endpoint& endpoint() const = 0;
  // The gateway's, or null if there is none.
  virtual const Endpoint* web_endpoint() const = 0;
};

}  // namespace muster::server

// The port for browsers: the client's files, and the API over Connect and gRPC-Web.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "server/gateway/generic_client.h"
#include "server/gateway/static_files.h"
#include "server/limits/request_limits.h"
#include "server/limits/traffic_limits.h"
#include "server/net/endpoint.h"
#include "server/net/proxies.h"

namespace muster::server::gateway {

struct HttpLimits {
  int connections = limits::kWebConnections;
  int connections_for_a_peer = limits::kWebConnectionsForAPeer;
  int calls_for_a_token = limits::kWebCallsForAToken;
  size_t body_bytes = limits::kRequestBytes;  // Of one body, whatever its method may take.
  size_t held_bytes = limits::kHeldBytes;     // Of all requests and replies. A token may hold half.
  // For the next request's headers, and for each piece of a body in either direction.
  std::chrono::milliseconds io_timeout = std::chrono::seconds(limits::kIdleSeconds);
};

// Tells `done`, on any thread, whether the token is live. It must not block.
using CheckToken = std::function<void(const std::string& token, const std::string& peer,
                                      std::function<void(absl::Status)> done)>;

struct GatewayOptions {
  Endpoint endpoint;
  std::span<const StaticFile> files;
  HttpLimits limits;
  // If this is set, the port serves its text at /metrics and nothing else, and needs no channel.
  std::function<std::string()> metrics;
  // Server sets these.
  CheckToken check_token;
  TrustedProxies proxies;
};

class Gateway {
 public:
  // It is serving once this returns.
  static absl::StatusOr<std::unique_ptr<Gateway>> Start(std::shared_ptr<grpc::Channel> channel,
                                                        GatewayOptions options);

  // Gives the replies under way a moment to finish, and then drops every connection.
  virtual ~Gateway() = default;

  // New connections get it.
  virtual absl::Status ReplaceIdentity(const TlsIdentity& identity) = 0;

  // With the port that was picked, if 0 was asked for.
  virtual const Endpoint& endpoint() const = 0;
};

}  // namespace muster::server::gateway

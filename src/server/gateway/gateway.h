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
#include "server/limits/traffic_limits.h"
#include "server/net/endpoint.h"

namespace muster::server::gateway {

struct HttpLimits {
  int connections = limits::kWebConnections;
  int connections_for_a_peer = limits::kWebConnectionsForAPeer;
  // Of one body, whatever its method may take, and of all the bodies held at once.
  size_t body_bytes = limits::kRequestBytes;
  size_t all_body_bytes = limits::kWebUploadBytes;
  // For the next request's headers, and for each piece of a body in either direction.
  std::chrono::milliseconds io_timeout = std::chrono::seconds(limits::kIdleSeconds);
};

struct GatewayOptions {
  Endpoint endpoint;
  std::span<const StaticFile> files;
  HttpLimits limits;
  // If this is set, the port serves its text at /metrics and nothing else, and needs no channel.
  std::function<std::string()> metrics;
  // Refuses an `authorization` header that holds no live token. It may block. Server sets it.
  std::function<absl::Status(const std::string&)> check_token;
};

class Gateway {
 public:
  // It is serving once this returns.
  static absl::StatusOr<std::unique_ptr<Gateway>> Start(std::shared_ptr<grpc::Channel> channel,
                                                        GatewayOptions options);

  // Gives the replies under way a moment to finish, and then drops every connection.
  virtual ~Gateway() = default;

  // With the port that was picked, if 0 was asked for.
  virtual const Endpoint& endpoint() const = 0;
};

}  // namespace muster::server::gateway

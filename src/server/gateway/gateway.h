// The port for browsers: the client's files, and the API over Connect and gRPC-Web.
#pragma once

#include <chrono>
#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "muster/limits.h"
#include "server/endpoint.h"
#include "server/gateway/assets.h"
#include "server/gateway/forwarder.h"

namespace muster::server::gateway {

struct Bounds {
  // Half of the 1,024 descriptors that a process usually gets. The store needs some too.
  int connections = 512;
  // Of one request's body, and of all the bodies held at once.
  size_t body_bytes = limits::kRequestBytes;
  size_t all_body_bytes = 4 * limits::kRequestBytes;
  // For the next request's headers, and for each piece of a body in either direction.
  std::chrono::milliseconds patience = std::chrono::seconds(60);
};

struct Options {
  Endpoint endpoint;
  std::span<const File> files;
  Bounds bounds;
};

class Gateway {
 public:
  // It is serving once this returns.
  static absl::StatusOr<std::unique_ptr<Gateway>> Start(std::shared_ptr<grpc::Channel> channel,
                                                        Options options);

  // Gives the replies under way a moment to finish, and then drops every connection.
  virtual ~Gateway() = default;

  // With the port that was picked, if 0 was asked for.
  virtual const Endpoint& endpoint() const = 0;
};

}  // namespace muster::server::gateway

// Accepts connections on the gRPC port, and evicts idle ones when it is full.
//
// gRPC's own listener has no limit. Idle connections could take the descriptors that the store
// needs, and once it has run out of them it never accepts again.
#pragma once

#include <grpcpp/server_builder.h>

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/limits/socket_meter.h"
#include "server/net/borrowed_socket.h"
#include "server/net/endpoint.h"

namespace muster::server {

class GrpcListener {
 public:
  // The connection that a call came by.
  struct ConnectionRef {
    std::string peer_key;
    BorrowedSocket socket;
    std::shared_ptr<SocketMeter> meter;
    std::shared_ptr<void> keep_open;  // While this is held, it is not closed to make room.
  };

  // Takes the port, at each address that the host has. It will keep up to `connections`, or fewer
  // if the process may not have that many descriptors.
  static absl::StatusOr<std::unique_ptr<GrpcListener>> Bind(const Endpoint& endpoint,
                                                            int connections);

  // Every ConnectionRef must have been destroyed.
  virtual ~GrpcListener() = default;

  // The one that was picked, if 0 was asked for.
  virtual int port() const = 0;

  // Hands each connection to `server`, which must be running until `StopAccepting`.
  virtual void StartAccepting(grpc::experimental::ExternalConnectionAcceptor& server) = 0;
  virtual void StopAccepting() = 0;
  virtual void CloseAll() = 0;

  // `peer` is a call's, as gRPC gives it. Nothing for a call that came by no socket, as the
  // gateway's do, or by one that was shut down. Any thread may call this.
  virtual std::optional<ConnectionRef> FindConnection(const std::string& peer, bool keep_open) = 0;
};

}  // namespace muster::server

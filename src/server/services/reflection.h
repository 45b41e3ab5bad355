// gRPC's reflection service, behind the limits that every request has.
//
// The service would parse whatever it was sent. So it runs on a server of its own, which has no
// port, and is handed each request that has been measured.
#pragma once

#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <memory>
#include <vector>

#include "server/services/exchange.h"
#include "server/services/services.h"

namespace muster::server {

class Reflection {
 public:
  // `context` must outlive it.
  explicit Reflection(const ServiceContext& context);

  // Takes the place of the reflection that `builder` has by default. This must outlive its server.
  void Install(grpc::ServerBuilder& builder);

 private:
  absl::Status Forward(Exchange& call) const;

  const std::vector<std::unique_ptr<grpc::Service>> described_;
  std::vector<std::unique_ptr<grpc::Service>> front_;
  std::unique_ptr<grpc::Server> server_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace muster::server

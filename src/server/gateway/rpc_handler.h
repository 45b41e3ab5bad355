// Turns one POST into a gRPC call, and what the call gives into the bytes of an HTTP reply.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/gateway/generic_client.h"
#include "server/gateway/http.h"
#include "server/gateway/protocol.h"

namespace muster::server::gateway {

// No method blocks. When one has nothing to give, ask again after the next `wake`.
class Relay {
 public:
  // `wake` is as for Forwarder::Start.
  Relay(Forwarder& forwarder, const Dialect& dialect, Request request, std::function<void()> wake);

  // The reply, which is given once. It is whole unless it `streams`.
  std::optional<Reply> Begin();
  // More of a reply that streams.
  std::string More();
  // Whether the last of the reply has been given.
  bool done() const { return done_; }

 private:
  absl::Status Start(Forwarder& forwarder, Request request, std::function<void()> wake);
  // Moves what the call has ready into `body_` and `ending_`.
  void Collect();
  Reply Whole();

  const Dialect dialect_;
  const bool gzip_;
  const google::protobuf::MethodDescriptor* method_ = nullptr;
  std::unique_ptr<Forwarded> call_;
  std::string body_;
  std::optional<Ending> ending_;
  bool done_ = false;
};

}  // namespace muster::server::gateway

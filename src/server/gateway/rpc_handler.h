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
class RpcHandler {
 public:
  // `wake` is as for GenericClient::Start.
  RpcHandler(GenericClient& client, const Protocol& protocol, HttpRequest request,
             std::function<void()> wake);

  // The reply, which is given once. It is whole unless it `streams`.
  std::optional<HttpResponse> Begin();
  // More of a reply that streams.
  std::string More();
  // Whether the last of the reply has been given.
  bool done() const { return done_; }
  // Whether it failed in a protocol that has no way to say so but to cut the reply short.
  bool cut_short() const {
    return status_.has_value() && status_->code != 0 && !protocol_.has_frames();
  }

 private:
  absl::Status Start(GenericClient& client, HttpRequest request, std::function<void()> wake);
  // Moves what the call has ready into `body_` and `status_`.
  void Collect();
  HttpResponse WholeResponse();

  Protocol protocol_;
  const bool gzip_;
  const google::protobuf::MethodDescriptor* method_ = nullptr;
  std::unique_ptr<GenericCall> call_;
  std::string body_;
  std::optional<CallStatus> status_;
  bool done_ = false;
};

}  // namespace muster::server::gateway

// The ways in which a browser or curl may word a call: Connect or gRPC-Web, binary or JSON.
#pragma once

#include <google/protobuf/descriptor.h>

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/gateway/forwarder.h"
#include "server/gateway/http.h"

namespace muster::server::gateway {

struct Dialect {
  enum class Protocol { kConnectUnary, kConnectStream, kGrpcWeb };

  // Empty if the content type is none of these protocols'.
  static std::optional<Dialect> Of(const Request& request);

  // The call that a request makes. It takes the request's body.
  absl::StatusOr<CallRequest> Read(const google::protobuf::MethodDescriptor& method,
                                   Request& request) const;
  // One serialised reply as it goes in the body.
  absl::StatusOr<std::string> Write(const google::protobuf::MethodDescriptor& method,
                                    std::string reply) const;
  // What ends the body of a protocol that has frames.
  std::string LastFrame(const Ending& ending) const;

  const char* content_type;
  Protocol protocol;
  bool json;
};

// The method that a path such as /muster.v1.PlayService/Submit names.
absl::StatusOr<const google::protobuf::MethodDescriptor*> MethodAt(const std::string& path);

}  // namespace muster::server::gateway

// The protocols in which a browser or curl may make a call: Connect or gRPC-Web, binary or JSON.
#pragma once

#include <google/protobuf/descriptor.h>

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/gateway/generic_client.h"
#include "server/gateway/http.h"

namespace muster::server::gateway {

struct Protocol {
  enum class Kind {
    kConnectUnary,
    kConnectStream,
    kGrpcWeb,
    // For curl, which sends plain JSON to a method that streams.
    kJsonLines,  // A line for each reply.
    kFile,       // The bytes of the replies' chunks.
  };

  // Empty if the content type is none of these protocols'.
  static std::optional<Protocol> Of(const HttpRequest& request);

  // The one in which `method` answers a request that is in this.
  Protocol For(const google::protobuf::MethodDescriptor& method) const;
  bool has_frames() const { return kind == Kind::kConnectStream || kind == Kind::kGrpcWeb; }

  // The call that a request makes. It takes the request's body.
  absl::StatusOr<CallRequest> Read(const google::protobuf::MethodDescriptor& method,
                                   HttpRequest& request) const;
  // One serialised reply as it goes in the body.
  absl::StatusOr<std::string> Write(const google::protobuf::MethodDescriptor& method,
                                    std::string reply) const;
  // What ends the body of a reply that streams.
  std::string LastFrame(const CallStatus& status) const;
  // The whole reply to a call that fails before it has sent anything.
  HttpResponse Failure(const CallStatus& status) const;

  const char* content_type;
  Kind kind;
  bool json;
};

// What the head of a request says of the call that it makes.
struct ApiCall {
  // Empty unless it is a POST to one of the API's methods, in a known protocol.
  static std::optional<ApiCall> Of(const HttpRequest& request);

  bool NeedsToken() const;
  size_t MostBodyBytes() const;

  const google::protobuf::MethodDescriptor* method;
  Protocol protocol;
};

// The call that a request makes, but for its messages.
absl::StatusOr<CallRequest> ReadHeaders(const HttpRequest& request);

// The method that a path such as /muster.v1.PlayService/Submit names.
absl::StatusOr<const google::protobuf::MethodDescriptor*> MethodAt(const std::string& path);

}  // namespace muster::server::gateway

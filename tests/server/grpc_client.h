// A client that can make any call of any shape, so that tests can walk the service descriptors.
#pragma once

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "google/protobuf/message.h"

namespace muster::server {

// Every RPC of muster.v1.
std::vector<const google::protobuf::MethodDescriptor*> AllMethods();
// As on the wire: "/muster.v1.PlayService/Submit".
std::string PathOf(const google::protobuf::MethodDescriptor& method);
inline constexpr char kSubmitStreamPath[] = "/muster.v1.PlayService/SubmitStream";

// One call in progress. It gives up after a minute, and is cancelled if it is dropped.
class ClientCall {
 public:
  // Sends all of `requests`; with none, it is left open for `Write`. An empty `token` sends no
  // header.
  ClientCall(const std::shared_ptr<grpc::Channel>& channel, const std::string& path,
             const std::string& token, const std::vector<std::string>& requests);
  ~ClientCall();

  bool Write(const std::string& request);
  // Waits until the server has taken the call up.
  void AwaitHeaders();
  // The next reply, or nothing at the end.
  std::optional<std::string> Read();
  // Skips any replies that are left. A failure has the Refusal that the server sent, if any.
  absl::Status Finish();

 private:
  bool Await();

  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  bool finished_ = false;
};

// One connection to a server.
class GrpcClient {
 public:
  // With an `authority`'s certificate it speaks TLS.
  explicit GrpcClient(const std::string& address, const std::string& authority = "");

  std::unique_ptr<ClientCall> Start(const std::string& path, const std::string& token,
                                    const std::vector<std::string>& requests) const;
  // Starts the RPC that takes this type of request.
  std::unique_ptr<ClientCall> Start(const std::string& token,
                                    const google::protobuf::Message& request) const;

  // The first reply.
  template <typename Response>
  absl::StatusOr<Response> Ask(const std::string& token,
                               const google::protobuf::Message& request) const {
    const std::unique_ptr<ClientCall> call = Start(token, request);
    Response response;
    const bool parsed = response.ParseFromString(call->Read().value_or(""));
    RETURN_IF_ERROR(call->Finish());
    if (!parsed) return absl::InternalError("the reply does not parse");
    return response;
  }

 private:
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace muster::server

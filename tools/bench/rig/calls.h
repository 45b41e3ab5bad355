// The gRPC client. Requests are encoded beforehand and timed replies are not decoded, so that it
// takes little of the machine that it shares with the server.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/byte_buffer.h>

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "bench/rig/timing.h"

namespace muster::bench {

struct EncodedCall {
  // `method` is as on the wire: "/muster.v1.PlayService/Submit".
  EncodedCall(std::string method, const std::string& token,
              const google::protobuf::Message& request);

  // Gives a context the token and a deadline.
  void Prepare(grpc::ClientContext& context) const;

  std::string method;
  std::string authorization;
  grpc::ByteBuffer request;
};

// What one client asks, each call once the last has been answered.
using CallSequence = std::vector<EncodedCall>;

// A connection of its own, which is already open.
absl::StatusOr<std::shared_ptr<grpc::Channel>> Connect(const std::string& address);

// Plays all the scripts at once, each on its own connection. Fails if any call does.
absl::StatusOr<Timing> Drive(const std::string& address, const std::vector<CallSequence>& scripts);

absl::Status Ask(const std::shared_ptr<grpc::Channel>& channel, const EncodedCall& call,
                 google::protobuf::Message& reply);

template <typename Reply>
absl::StatusOr<Reply> Ask(const std::shared_ptr<grpc::Channel>& channel, const EncodedCall& call) {
  Reply reply;
  RETURN_IF_ERROR(Ask(channel, call, reply));
  return reply;
}

absl::Status Decode(const grpc::ByteBuffer& bytes, google::protobuf::Message& message);

}  // namespace muster::bench

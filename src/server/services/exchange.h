// The messages of one call. gRPC is told that every RPC is a two-way stream of bytes, so that it
// reads nothing before the token is checked, and parses nothing before it is measured.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/sync_stream.h>

#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "server/limits/socket_meter.h"
#include "server/limits/token_limits.h"

namespace muster::server {

// Who is calling, as far as the headers say.
struct Sender {
  std::string token;
  std::shared_ptr<SocketMeter> meter;  // Null for the gateway's calls.

  // Refuses unless the token is live and within its rate.
  absl::Status Admit(TokenLimits& token_limits) const;
  // Checks what has been read against the limits of `request`'s type, and parses it. It empties
  // `bytes`.
  absl::Status Parse(grpc::ByteBuffer& bytes, google::protobuf::Message& request) const;
};

// A call that has a thread.
class Exchange {
 public:
  using ByteStream = grpc::ServerReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

  Exchange(Sender sender, ByteStream& stream) : sender_(std::move(sender)), stream_(stream) {}

  const Sender& sender() const { return sender_; }
  const std::string& token() const { return sender_.token; }

  // False at the end of the caller's messages.
  absl::StatusOr<bool> ReadNext(google::protobuf::Message& request);
  // For an RPC that takes one message.
  absl::Status Read(google::protobuf::Message& request);
  // Of the last message that was read.
  size_t request_bytes() const { return request_bytes_; }

  absl::Status Write(const google::protobuf::Message& response) { return Send(response, {}); }
  // The same for a call's only reply, which then leaves together with its status.
  absl::Status WriteLast(const google::protobuf::Message& response) {
    return Send(response, grpc::WriteOptions().set_last_message());
  }

 private:
  absl::Status Send(const google::protobuf::Message& response, grpc::WriteOptions options);

  const Sender sender_;
  ByteStream& stream_;
  size_t request_bytes_ = 0;
};

// For a call that ends before its request.
absl::Status NoRequest();

}  // namespace muster::server

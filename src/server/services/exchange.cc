#include "server/services/exchange.h"

#include <grpcpp/support/proto_buffer_reader.h>

#include "base/status.h"
#include "muster/refusal.h"
#include "server/limits/request_size.h"
#include "server/limits/traffic_limits.h"
#include "server/services/owned_bytes.h"

namespace muster::server {

absl::Status Sender::Admit(TokenLimits& token_limits) const {
  RETURN_IF_ERROR(token_limits.rate.Admit(token));
  RETURN_IF_ERROR(token_limits.live_tokens.Check(token));
  if (meter != nullptr) meter->Trust();
  return absl::OkStatus();
}

absl::Status Sender::Parse(grpc::ByteBuffer& bytes, google::protobuf::Message& request) const {
  grpc::ByteBuffer taken;
  taken.Swap(&bytes);
  if (meter != nullptr) meter->Release(taken.Length());
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  grpc::ProtoBufferReader scanned(&taken);
  RETURN_IF_ERROR(CheckBinaryRequest(type, scanned, taken.Length()));
  grpc::ProtoBufferReader parsed(&taken);
  return request.ParseFromZeroCopyStream(&parsed) ? absl::OkStatus() : Unparsable(type);
}

absl::StatusOr<bool> Exchange::ReadNext(google::protobuf::Message& request) {
  grpc::ByteBuffer bytes;
  if (!stream_.Read(&bytes)) return false;
  request_bytes_ = bytes.Length();
  RETURN_IF_ERROR(sender_.Parse(bytes, request));
  return true;
}

absl::Status Exchange::Read(google::protobuf::Message& request) {
  ASSIGN_OR_RETURN(const bool came, ReadNext(request));
  if (came) return absl::OkStatus();
  // gRPC does not say how much it has dropped of a message that was cancelled or too long.
  if (sender_.meter != nullptr) sender_.meter->Release(limits::kRequestBytes);
  return NoRequest();
}

absl::Status Exchange::Send(const google::protobuf::Message& response, grpc::WriteOptions options) {
  if (stream_.Write(OwnedBytes(response.SerializeAsString()), options)) return absl::OkStatus();
  return absl::CancelledError("the client has gone");
}

absl::Status NoRequest() { return Invalid("BAD_REQUEST", "the call ended before its request"); }

}  // namespace muster::server

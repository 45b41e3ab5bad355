#include "server/calls/call.h"

#include <utility>

#include "base/status.h"
#include "grpcpp/alarm.h"
#include "grpcpp/support/proto_buffer_reader.h"
#include "muster/public_token.h"
#include "muster/refusal.h"
#include "server/calls/owned_bytes.h"
#include "server/calls/status.h"
#include "server/limits/request_size.h"
#include "server/limits/traffic_limits.h"

namespace muster::server {

absl::Status Incoming::ParseInto(google::protobuf::Message& request) {
  const Incoming taken{std::move(bytes), size, std::move(held)};
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  grpc::ProtoBufferReader scanned(taken.bytes.get());
  RETURN_IF_ERROR(CheckBinaryRequest(type, scanned, size));
  grpc::ProtoBufferReader parsed(taken.bytes.get());
  if (request.ParseFromZeroCopyStream(&parsed)) return absl::OkStatus();
  grpc::ProtoBufferReader searched(taken.bytes.get());
  return WhyUnparsable(type, searched, size);
}

void* Call::Tag(CompletionTag done) {
  return new CompletionTag([self = shared_from_this(), done = std::move(done)](bool ok) {
    if (!done) return;
    const absl::Status ran = CatchExceptions([&] {
      done(ok);
      return absl::OkStatus();
    });
    if (!ran.ok()) self->server_context_.TryCancel();
  });
}

void Call::Accept(grpc::AsyncGenericService& service, CompletionTag done) {
  void* const when_done = Tag([this](bool) { stop_.request_stop(); });
  server_context_.AsyncNotifyWhenDone(when_done);
  service.RequestCall(&server_context_, &stream_, &queue_, &queue_,
                      Tag([this, when_done, done = std::move(done)](bool ok) {
                        // gRPC never gives that tag back for a call that did not start.
                        if (!ok) delete static_cast<CompletionTag*>(when_done);
                        if (ok)
                          token_ = ParseBearerToken(HeaderOf(server_context_, "authorization"));
                        done(ok);
                      }));
}

void Call::Connect(bool keep_open) {
  connection_ = context_.listener.FindConnection(server_context_.peer(), keep_open);
  // Its headers, and what gRPC drops if its request is never read.
  if (connection_.has_value()) connection_->meter->Release(size_t{3} * SocketMeter::kWindowBytes);
}

std::string Call::PeerKey() const {
  if (!connection_.has_value()) return std::string(HeaderOf(server_context_, kPeerHeader));
  return context_.proxies.ClientOf(connection_->peer_key,
                                   HeaderOf(server_context_, "x-forwarded-for"));
}

void Call::Admit(Client client) {
  client_ = std::move(client);
  if (connection_.has_value() && !IsPublicToken(token_)) connection_->meter->Trust(token_);
}

void Call::Read(std::function<void(std::optional<Incoming>)> done) {
  constexpr size_t kFramingBytes = 64;
  stream_.Read(&incoming_, Tag([this, done = std::move(done)](bool ok) {
    Incoming incoming{std::make_shared<grpc::ByteBuffer>(), incoming_.Length()};
    incoming.bytes->Swap(&incoming_);
    if (connection_.has_value()) {
      // gRPC does not say how much it has dropped of a message that was cancelled or too long.
      connection_->meter->Release(ok ? incoming.size + kFramingBytes : limits::kRequestBytes);
    }
    if (!ok) return done(std::nullopt);
    incoming.held = context_.token_limits.held_bytes.Hold(token_, incoming.size);
    done(std::move(incoming));
  }));
}

Permit Call::AwaitReader() {
  if (!connection_.has_value() || patience_ == Patience::kEndless) return nullptr;
  const auto slot = context_.unread.Acquire(connection_->peer_key,
                                            [socket = connection_->socket] { socket.Shutdown(); });
  if (!slot.has_value()) return nullptr;
  return {&context_.unread, [id = *slot](ConnectionLimiter* unread) { unread->Release(id); }};
}

void Call::SendHeaders() {
  server_context_.AddInitialMetadata(kOpenedHeader, "1");
  stream_.SendInitialMetadata(Tag(nullptr));
}

void Call::Write(std::string message, CompletionTag done, bool more) {
  Permit held = context_.token_limits.held_bytes.Hold(token_, message.size());
  void* tag = Tag([held = std::move(held), waiting = AwaitReader(),
                   done = std::move(done)](bool ok) { done(ok); });
  grpc::WriteOptions options;
  stream_.Write(OwnedBytes(std::move(message)), more ? options.set_buffer_hint() : options, tag);
}

void Call::After(std::chrono::milliseconds pause, std::function<void()> done) {
  const auto alarm = std::make_shared<grpc::Alarm>();
  alarm->Set(&queue_, std::chrono::system_clock::now() + pause,
             Tag([alarm, done = std::move(done)](bool) { done(); }));
}

void Call::Reply(const google::protobuf::Message& only_reply) {
  ReplyBytes(only_reply.SerializeAsString());
}

void Call::ReplyBytes(std::string only_reply) {
  Permit held = context_.token_limits.held_bytes.Hold(token_, only_reply.size());
  const grpc::ByteBuffer bytes = OwnedBytes(std::move(only_reply));
  // Its permits go with it, so that unread replies count among the token's calls.
  void* tag = Tag(
      [held = std::move(held), waiting = AwaitReader(), permits = std::move(permits_)](bool) {});
  NoteEnd(absl::OkStatus());
  stream_.WriteAndFinish(bytes, {}, grpc::Status::OK, tag);
}

void Call::End(const absl::Status& status) {
  const grpc::Status sent = ToGrpc(status);
  void* tag = Tag([waiting = AwaitReader()](bool) {});
  NoteEnd(status);
  stream_.Finish(sent, tag);
}

void Call::NoteEnd(const absl::Status& status) {
  ended_ = true;
  permits_.clear();
  if (record_.has_value()) record_->End(status.code());
  if (absl::IsUnauthenticated(status)) context_.authenticator.Forget(token_);
}

void Call::Run(absl::FunctionRef<absl::Status()> work) {
  const absl::Status outcome = CatchExceptions(work);
  if (outcome.ok() || ended_) return;
  const absl::Status told = CatchExceptions([&] {
    End(outcome);
    return absl::OkStatus();
  });
  if (!told.ok()) server_context_.TryCancel();
}

absl::Status NoRequest() { return Invalid("BAD_REQUEST", "the call ended before its request"); }

absl::Status CallerHasGone() { return absl::CancelledError("the client has gone"); }

}  // namespace muster::server

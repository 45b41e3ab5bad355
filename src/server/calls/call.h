// One gRPC call. gRPC is told that every RPC is a two-way stream of bytes, so that it reads nothing
// before the token is checked, and parses nothing before it is measured.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "grpcpp/generic/async_generic_service.h"
#include "server/calls/authenticator.h"
#include "server/calls/scheduler.h"
#include "server/limits/connection_limiter.h"
#include "server/limits/token_limits.h"
#include "server/net/listener.h"
#include "server/net/proxies.h"
#include "server/telemetry/call_record.h"

namespace muster::server {

// What every call of a server uses.
struct CallContext {
  GrpcListener& listener;
  TokenLimits& token_limits;
  Authenticator& authenticator;
  // Calls whose reply has not been read. Cancelling one would not empty a full socket, so it is the
  // connection that is evicted.
  ConnectionLimiter& unread;
  const TrustedProxies& proxies;
};

// What a completion queue gives back.
using CompletionTag = std::function<void(bool ok)>;

// A message that has been read and not parsed.
struct Incoming {
  std::shared_ptr<grpc::ByteBuffer> bytes;  // A ByteBuffer cannot be moved.
  size_t size = 0;
  Permit held;

  // Checks it against the limits of `request`'s type, and parses it. It lets go of the bytes.
  absl::Status ParseInto(google::protobuf::Message& request);
};

// It holds no thread, and no method blocks. One read and one write may be under way at a time. A
// `done` function runs on gRPC's thread, so it must not block either.
class Call : public std::enable_shared_from_this<Call> {
 public:
  enum class Patience {
    kTimed,    // A reply that is left unread for too long costs the caller its connection.
    kEndless,  // For a watcher.
  };

  Call(const CallContext& context, grpc::ServerCompletionQueue& queue)
      : context_(context), queue_(queue) {}

  // Makes it the next call to arrive. `done` is told false if the server stops first.
  void Accept(grpc::AsyncGenericService& service, CompletionTag done);

  const std::string& path() const { return server_context_.method(); }
  const std::string& token() const { return token_; }
  // Requested once the caller has gone, or the call has ended.
  std::stop_token stop() const { return stop_.get_token(); }

  // These are for before its handler runs.
  // Finds its connection, and with `keep_open` keeps that from being evicted to make room.
  void Connect(bool keep_open);
  const std::optional<GrpcListener::ConnectionRef>& connection() const { return connection_; }
  // Who is calling, behind any proxy and the gateway.
  std::string PeerKey() const;
  void Record(const std::string& method, Metrics* metrics) { record_.emplace(method, metrics); }
  // Its token is live.
  void Admit(Client client);
  const Client& client() const { return client_; }
  // Holds a permit until the call ends.
  void Keep(Permit permit) { permits_.push_back(std::move(permit)); }
  void set_patience(Patience patience) { patience_ = patience; }

  // Gives nothing at the end of the caller's messages.
  void Read(std::function<void(std::optional<Incoming>)> done);
  void SendHeaders();
  // With `more`, it may wait to leave with the next message.
  void Write(std::string message, CompletionTag done, bool more = false);
  void After(std::chrono::milliseconds pause, std::function<void()> done);

  // These end it. No write may be under way.
  void Reply(const google::protobuf::Message& only_reply);
  void ReplyBytes(std::string only_reply);
  void End(const absl::Status& status);
  // Does work that ends the call or passes it on. If that fails or throws, it ends the call.
  void Run(absl::FunctionRef<absl::Status()> work);

 private:
  // The call lasts until `done` has run.
  void* Tag(CompletionTag done);
  // To be held until the caller has read what is being sent.
  Permit AwaitReader();
  void NoteEnd(const absl::Status& status);

  const CallContext& context_;
  grpc::ServerCompletionQueue& queue_;
  grpc::GenericServerContext server_context_;
  grpc::GenericServerAsyncReaderWriter stream_{&server_context_};
  grpc::ByteBuffer incoming_;
  std::stop_source stop_;

  std::string token_;
  Client client_;
  std::optional<GrpcListener::ConnectionRef> connection_;  // Nothing for the gateway's calls.
  std::optional<CallRecord> record_;
  std::vector<Permit> permits_;
  Patience patience_ = Patience::kTimed;
  bool ended_ = false;
};

// For a call that ends before its request.
absl::Status NoRequest();
// For one whose caller has gone.
absl::Status CallerHasGone();

}  // namespace muster::server

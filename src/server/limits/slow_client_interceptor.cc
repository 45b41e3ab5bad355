#include "server/limits/slow_client_interceptor.h"

#include <grpcpp/server_context.h>

#include <optional>
#include <thread>

#include "absl/strings/match.h"
#include "absl/synchronization/notification.h"
#include "server/limits/connection_limiter.h"
#include "server/limits/traffic_limits.h"

namespace muster::server {
namespace {

using Hook = grpc::experimental::InterceptionHookPoints;
using grpc::experimental::ServerRpcInfo;

class SlowClientInterceptor final : public grpc::experimental::Interceptor {
 public:
  enum class CallKind {
    kHealth,      // It holds no thread, and needs no token, so it keeps no connection either.
    kWatch,       // It holds no thread.
    kReflection,  // Its thread always waits for the caller.
    kOther,       // Its thread waits for its request, and then to send.
  };

  SlowClientInterceptor(ServerRpcInfo& call, CallKind kind, GrpcListener& listener,
                        ConnectionLimiter& waiting)
      : call_(call), kind_(kind), listener_(listener), waiting_(waiting) {}

  ~SlowClientInterceptor() override { EndWait(); }

  void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
    const auto at = [&](Hook hook) { return batch->QueryInterceptionHookPoint(hook); };
    if (at(Hook::POST_RECV_INITIAL_METADATA)) {
      Begin();
    } else if (kind_ == CallKind::kOther) {
      // A last message is seen to have gone only once the status is on its way too.
      if (at(Hook::POST_RECV_MESSAGE) || (at(Hook::POST_SEND_MESSAGE) && !ending_)) EndWait();
      ending_ |= at(Hook::PRE_SEND_STATUS);
      if (at(Hook::PRE_SEND_MESSAGE) || at(Hook::PRE_SEND_STATUS)) BeginWait(/*timed=*/true);
    }
    batch->Proceed();
  }

 private:
  // Before this, a call that has a thread does not know its peer.
  void Begin() {
    const bool keep_open = kind_ == CallKind::kWatch || kind_ == CallKind::kOther;
    connection_ = listener_.FindConnection(call_.server_context()->peer(), keep_open);
    // Its headers, and what gRPC drops if its request is never read.
    if (connection_.has_value()) connection_->meter->Release(size_t{3} * SocketMeter::kWindowBytes);
    if (kind_ == CallKind::kReflection || kind_ == CallKind::kOther) BeginWait(/*timed=*/false);
  }

  void BeginWait(bool timed) {
    EndWait();
    if (!connection_.has_value()) return;
    slot_ = waiting_.Acquire(
        connection_->peer_key, [socket = connection_->socket] { socket.Shutdown(); }, timed);
  }

  void EndWait() {
    if (slot_.has_value()) waiting_.Release(*slot_);
    slot_.reset();
  }

  ServerRpcInfo& call_;
  const CallKind kind_;
  GrpcListener& listener_;
  ConnectionLimiter& waiting_;
  std::optional<GrpcListener::ConnectionRef> connection_;
  std::optional<ConnectionLimiter::SlotId> slot_;
  bool ending_ = false;
};

class SlowClientInterceptorFactory final
    : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  SlowClientInterceptorFactory(GrpcListener& listener, std::chrono::milliseconds send_timeout)
      : listener_(listener), timeout_thread_([this, send_timeout] {
          while (!done_.WaitForNotificationWithTimeout(absl::FromChrono(send_timeout / 10))) {
            waiting_calls_.EvictIdleSince(ConnectionLimiter::Clock::now() - send_timeout);
          }
        }) {}

  ~SlowClientInterceptorFactory() override { done_.Notify(); }

  grpc::experimental::Interceptor* CreateServerInterceptor(ServerRpcInfo* call) override {
    using enum SlowClientInterceptor::CallKind;
    const absl::string_view method = absl::NullSafeStringView(call->method());
    if (absl::StartsWith(method, "/grpc.reflection.")) {
      return new SlowClientInterceptor(*call, kReflection, listener_, reflecting_);
    }
    if (absl::StartsWith(method, "/grpc.health.")) {
      return new SlowClientInterceptor(*call, kHealth, listener_, waiting_calls_);
    }
    if (!absl::StartsWith(method, "/muster.")) return nullptr;
    const bool watch = absl::EndsWith(method, "/Watch");
    return new SlowClientInterceptor(*call, watch ? kWatch : kOther, listener_, waiting_calls_);
  }

 private:
  GrpcListener& listener_;
  ConnectionLimiter waiting_calls_{limits::kWaitingCalls, limits::kWaitingCalls};
  // These have no time limit, since grpcurl leaves one open for as long as it watches.
  ConnectionLimiter reflecting_{limits::kReflections, limits::kReflections};
  absl::Notification done_;
  std::jthread timeout_thread_;
};

}  // namespace

std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>
MakeSlowClientInterceptorFactory(GrpcListener& listener, std::chrono::milliseconds send_timeout) {
  return std::make_unique<SlowClientInterceptorFactory>(listener, send_timeout);
}

}  // namespace muster::server

#include "server/limits/slow_client_interceptor.h"

#include <grpcpp/server_context.h>

#include <optional>
#include <thread>

#include "absl/strings/match.h"
#include "absl/synchronization/notification.h"
#include "muster/limits.h"
#include "server/limits/connection_limiter.h"

namespace muster::server {
namespace {

using Hook = grpc::experimental::InterceptionHookPoints;
using grpc::experimental::ServerRpcInfo;

class UsheredCall final : public grpc::experimental::Interceptor {
 public:
  enum class Kind {
    kHealth,      // It holds no thread, and needs no token, so it keeps no connection either.
    kWatch,       // It holds no thread.
    kReflection,  // Its thread always waits for the caller.
    kOther,       // Its thread waits for its request, and then to send.
  };

  UsheredCall(ServerRpcInfo& call, Kind kind, Porter& porter, Crowd& waiting)
      : call_(call), kind_(kind), porter_(porter), waiting_(waiting) {}

  ~UsheredCall() override { EndWait(); }

  void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
    const auto at = [&](Hook hook) { return batch->QueryInterceptionHookPoint(hook); };
    if (at(Hook::POST_RECV_INITIAL_METADATA)) {
      Begin();
    } else if (kind_ == Kind::kOther) {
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
    const bool keep = kind_ == Kind::kWatch || kind_ == Kind::kOther;
    visit_ = porter_.Receive(call_.server_context()->peer(), keep);
    // Its headers, and what gRPC drops if its request is never read.
    if (visit_.has_value()) visit_->meter->Release(size_t{3} * SocketMeter::kWindowBytes);
    if (kind_ == Kind::kReflection || kind_ == Kind::kOther) BeginWait(/*timed=*/false);
  }

  void BeginWait(bool timed) {
    EndWait();
    if (!visit_.has_value()) return;
    ticket_ =
        waiting_.Join(visit_->household, [socket = visit_->socket] { socket.HangUp(); }, timed);
  }

  void EndWait() {
    if (ticket_.has_value()) waiting_.Leave(*ticket_);
    ticket_.reset();
  }

  ServerRpcInfo& call_;
  const Kind kind_;
  Porter& porter_;
  Crowd& waiting_;
  std::optional<Porter::Visit> visit_;
  std::optional<Crowd::Ticket> ticket_;
  bool ending_ = false;
};

class Usher final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  Usher(Porter& porter, std::chrono::milliseconds patience)
      : porter_(porter), timekeeper_([this, patience] {
          while (!done_.WaitForNotificationWithTimeout(absl::FromChrono(patience / 10))) {
            waiting_calls_.EvictIdleSince(Crowd::Clock::now() - patience);
          }
        }) {}

  ~Usher() override { done_.Notify(); }

  grpc::experimental::Interceptor* CreateServerInterceptor(ServerRpcInfo* call) override {
    using enum UsheredCall::Kind;
    const absl::string_view method = absl::NullSafeStringView(call->method());
    if (absl::StartsWith(method, "/grpc.reflection.")) {
      return new UsheredCall(*call, kReflection, porter_, reflecting_);
    }
    if (absl::StartsWith(method, "/grpc.health.")) {
      return new UsheredCall(*call, kHealth, porter_, waiting_calls_);
    }
    if (!absl::StartsWith(method, "/muster.")) return nullptr;
    const bool watch = absl::EndsWith(method, "/Watch");
    return new UsheredCall(*call, watch ? kWatch : kOther, porter_, waiting_calls_);
  }

 private:
  Porter& porter_;
  Crowd waiting_calls_{limits::kWaitingCalls, limits::kWaitingCalls};
  // These have no time limit, since grpcurl leaves one open for as long as it watches.
  Crowd reflecting_{limits::kReflections, limits::kReflections};
  absl::Notification done_;
  std::jthread timekeeper_;
};

}  // namespace

std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeUsher(
    Porter& porter, std::chrono::milliseconds patience) {
  return std::make_unique<Usher>(porter, patience);
}

}  // namespace muster::server

#include "server/usher.h"

#include <grpcpp/server_context.h>

#include <optional>
#include <thread>

#include "absl/strings/match.h"
#include "absl/synchronization/notification.h"
#include "muster/limits.h"
#include "server/crowd.h"

namespace muster::server {
namespace {

using Hook = grpc::experimental::InterceptionHookPoints;
using grpc::experimental::ServerRpcInfo;

class UsheredCall final : public grpc::experimental::Interceptor {
 public:
  // When it has a thread that waits for its caller.
  enum class Waits { kNever, kToSend, kAlways };

  UsheredCall(ServerRpcInfo& call, Waits waits, Porter& porter, Crowd& waiting)
      : call_(call), waits_(waits), porter_(porter), waiting_(waiting) {}

  ~UsheredCall() override { EndWait(); }

  void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
    const auto at = [&](Hook hook) { return batch->QueryInterceptionHookPoint(hook); };
    if (at(Hook::POST_RECV_INITIAL_METADATA)) {
      // Before this, a call that has a thread does not know its peer.
      visit_ = porter_.Receive(call_.server_context()->peer(), /*keep=*/waits_ != Waits::kAlways);
      if (waits_ == Waits::kAlways) BeginWait();
    } else if (waits_ == Waits::kToSend) {
      if (at(Hook::POST_SEND_MESSAGE)) EndWait();
      if (at(Hook::PRE_SEND_MESSAGE) || at(Hook::PRE_SEND_STATUS)) BeginWait();
    }
    batch->Proceed();
  }

 private:
  void BeginWait() {
    EndWait();
    if (!visit_.has_value()) return;
    ticket_ = waiting_.Join(visit_->household, [socket = visit_->socket] { socket.HangUp(); });
  }

  void EndWait() {
    if (ticket_.has_value()) waiting_.Leave(*ticket_);
    ticket_.reset();
  }

  ServerRpcInfo& call_;
  const Waits waits_;
  Porter& porter_;
  Crowd& waiting_;
  std::optional<Porter::Visit> visit_;
  std::optional<Crowd::Ticket> ticket_;
};

class Usher final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  Usher(Porter& porter, std::chrono::milliseconds patience)
      : porter_(porter), timekeeper_([this, patience] {
          while (!done_.WaitForNotificationWithTimeout(absl::FromChrono(patience / 10))) {
            sending_.EvictIdleSince(Crowd::Clock::now() - patience);
          }
        }) {}

  ~Usher() override { done_.Notify(); }

  grpc::experimental::Interceptor* CreateServerInterceptor(ServerRpcInfo* call) override {
    using enum UsheredCall::Waits;
    const absl::string_view method = absl::NullSafeStringView(call->method());
    if (absl::StartsWith(method, "/grpc.reflection.")) {
      return new UsheredCall(*call, kAlways, porter_, reflecting_);
    }
    // The health service holds no thread, and needs no token, so it keeps no connection either.
    if (!absl::StartsWith(method, "/muster.")) return nullptr;
    const bool watch = absl::EndsWith(method, "/Watch");
    return new UsheredCall(*call, watch ? kNever : kToSend, porter_, sending_);
  }

 private:
  Porter& porter_;
  Crowd sending_{limits::kWaitingCalls, limits::kWaitingCalls};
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

#include "server/usher.h"

#include <grpc/grpc.h>
#include <grpcpp/server_context.h>

#include <optional>

#include "absl/strings/match.h"
#include "muster/limits.h"
#include "server/crowd.h"

namespace muster::server {
namespace {

using grpc::experimental::InterceptionHookPoints;
using grpc::experimental::ServerRpcInfo;

class UsheredCall final : public grpc::experimental::Interceptor {
 public:
  UsheredCall(ServerRpcInfo& call, Porter& porter, Crowd& waiting)
      : call_(call), porter_(porter), waiting_(waiting) {}

  ~UsheredCall() override {
    if (ticket_.has_value()) waiting_.Leave(*ticket_);
  }

  // The API's streams have quotas of their own, and may take their time. Only reflection streams
  // both ways.
  void Intercept(grpc::experimental::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(InterceptionHookPoints::POST_RECV_INITIAL_METADATA)) {
      // Before this, a call that has a thread does not know its peer.
      hold_ = porter_.Keep(call_.server_context()->peer());
      if (call_.type() == ServerRpcInfo::Type::BIDI_STREAMING) WaitForCaller();
    } else if (call_.type() == ServerRpcInfo::Type::UNARY &&
               batch->QueryInterceptionHookPoint(InterceptionHookPoints::PRE_SEND_STATUS)) {
      WaitForCaller();
    }
    batch->Proceed();
  }

 private:
  // Another thread may end the call just as its context is destroyed.
  static std::shared_ptr<grpc_call> Shared(grpc_call* call) {
    grpc_call_ref(call);
    return {call, grpc_call_unref};
  }

  void WaitForCaller() {
    if (!hold_.has_value()) return;
    hold_->held.reset();
    ticket_ = waiting_.Join(hold_->household, [call = Shared(call_.server_context()->c_call())] {
      grpc_call_cancel_with_status(call.get(), GRPC_STATUS_RESOURCE_EXHAUSTED,
                                   "too many calls are waiting for their callers", nullptr);
    });
  }

  ServerRpcInfo& call_;
  Porter& porter_;
  Crowd& waiting_;
  std::optional<Porter::Hold> hold_;
  std::optional<Crowd::Ticket> ticket_;
};

class Usher final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit Usher(Porter& porter) : porter_(porter) {}

  // The health service holds no thread, and needs no token, so it keeps no connection either.
  grpc::experimental::Interceptor* CreateServerInterceptor(ServerRpcInfo* call) override {
    const absl::string_view method = absl::NullSafeStringView(call->method());
    if (!absl::StartsWith(method, "/muster.") && !absl::StartsWith(method, "/grpc.reflection.")) {
      return nullptr;
    }
    return new UsheredCall(*call, porter_, waiting_);
  }

 private:
  Porter& porter_;
  Crowd waiting_{limits::kWaitingCalls, limits::kWaitingCalls};
};

}  // namespace

std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeUsher(Porter& porter) {
  return std::make_unique<Usher>(porter);
}

}  // namespace muster::server

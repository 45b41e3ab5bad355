#include "server/telemetry/call_interceptor.h"

#include <grpcpp/server_context.h>

#include <memory>
#include <utility>

#include "absl/time/clock.h"
#include "server/gateway/protocol.h"
#include "server/telemetry/logging.h"
#include "server/telemetry/metrics.h"

namespace muster::server {
namespace {

namespace hooks = grpc::experimental;

// It looks at no message and no header. Even a refusal's reason could tell of a secret.
class MetricsInterceptor final : public hooks::Interceptor {
 public:
  MetricsInterceptor(const std::string& method, Metrics* metrics)
      : method_(method), metrics_(metrics) {
    if (metrics_ != nullptr) metrics_->CallBegan(method_);
  }

  ~MetricsInterceptor() override { End(absl::StatusCode::kCancelled); }

  void Intercept(hooks::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(hooks::InterceptionHookPoints::PRE_SEND_STATUS)) {
      End(static_cast<absl::StatusCode>(batch->GetSendStatus().error_code()));
    }
    batch->Proceed();
  }

 private:
  void End(absl::StatusCode status) {
    if (std::exchange(ended_, true)) return;
    const absl::Duration taken = absl::Now() - start_;
    const std::string code = absl::StatusCodeToString(status);
    if (metrics_ != nullptr) metrics_->CallEnded(method_, code, taken);
    LogEvent(
        Level::kDebug, "call",
        {{"method", method_}, {"code", code}, {"microseconds", absl::ToInt64Microseconds(taken)}});
  }

  const std::string& method_;
  Metrics* const metrics_;
  const absl::Time start_ = absl::Now();
  bool ended_ = false;
};

class MetricsInterceptorFactory final : public hooks::ServerInterceptorFactoryInterface {
 public:
  explicit MetricsInterceptorFactory(Metrics* metrics) : metrics_(metrics) {}

  // A path that is not the API's is the caller's own text, and must not become a label.
  hooks::Interceptor* CreateServerInterceptor(hooks::ServerRpcInfo* call) override {
    const auto method = gateway::MethodAt(call->method() == nullptr ? "" : call->method());
    return method.ok() ? new MetricsInterceptor((*method)->name(), metrics_) : nullptr;
  }

 private:
  Metrics* const metrics_;
};

}  // namespace

std::unique_ptr<hooks::ServerInterceptorFactoryInterface> MakeMetricsInterceptorFactory(
    Metrics* metrics) {
  if (metrics == nullptr && !IsLogged(Level::kDebug)) return nullptr;
  return std::make_unique<MetricsInterceptorFactory>(metrics);
}

}  // namespace muster::server

#include "server/telemetry/call_record.h"

#include <utility>

#include "server/telemetry/logging.h"
#include "server/telemetry/metrics.h"

namespace muster::server {

CallRecord::CallRecord(const std::string& method, Metrics* metrics)
    : method_(method), metrics_(metrics) {
  if (metrics_ != nullptr) metrics_->CallBegan(method_);
}

void CallRecord::End(absl::StatusCode status) {
  if (std::exchange(ended_, true) || (metrics_ == nullptr && !IsLogged(Level::kDebug))) return;
  const absl::Duration taken = absl::Now() - start_;
  const std::string code = absl::StatusCodeToString(status);
  if (metrics_ != nullptr) metrics_->CallEnded(method_, code, taken);
  LogEvent(
      Level::kDebug, "call",
      {{"method", method_}, {"code", code}, {"microseconds", absl::ToInt64Microseconds(taken)}});
}

}  // namespace muster::server

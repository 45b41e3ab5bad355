// Counts and logs one call of the API.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/time/clock.h"

namespace muster::server {

class Metrics;

// It looks at no message and no header. Even a refusal's reason could tell of a secret.
class CallRecord {
 public:
  // `method` is the name of an RPC, and must outlive it. `metrics` may be null.
  CallRecord(const std::string& method, Metrics* metrics);
  CallRecord(const CallRecord&) = delete;
  CallRecord& operator=(const CallRecord&) = delete;
  ~CallRecord() { End(absl::StatusCode::kCancelled); }

  // Only the first time counts.
  void End(absl::StatusCode status);

 private:
  const std::string& method_;
  Metrics* const metrics_;
  const absl::Time start_ = absl::Now();
  bool ended_ = false;
};

}  // namespace muster::server

// Limits the memory that is held for each token while the server waits for its turn or its reader.
#pragma once

#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "server/limits/permit.h"

namespace muster::server {

// Every method may be called from any thread.
class ByteQuota {
 public:
  ByteQuota(size_t in_all, size_t for_a_token) : in_all_(in_all), for_a_token_(for_a_token) {}

  // Counts bytes that are in memory already, or are about to be. A few are not worth counting.
  Permit Hold(const std::string& token, size_t bytes);

  // RESOURCE_EXHAUSTED if the token could not hold `more`. One that holds nothing always can, so
  // that no one is shut out by others.
  absl::Status Check(const std::string& token, size_t more = 0);

 private:
  const size_t in_all_;
  const size_t for_a_token_;
  std::mutex mutex_;
  size_t held_ = 0;
  absl::flat_hash_map<std::string, size_t> held_by_;
};

}  // namespace muster::server

// What is done when memory runs short.
#pragma once

#include <sys/mman.h>

#include "absl/status/status.h"
#include "muster/refusal.h"

namespace muster::server {

inline constexpr char kOutOfMemory[] = "OUT_OF_MEMORY";

// Refuses unless the system would give the process this much more. gRPC and RocksDB do not survive
// a failed allocation, so large work asks before it starts. No page is touched.
inline absl::Status CheckFreeMemory(size_t bytes) {
  void* probe = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (probe == MAP_FAILED) {
    return Refusal(absl::StatusCode::kResourceExhausted, kOutOfMemory,
                   "the server has too little free memory for a request of this size")
        .TryTyping("again later, or giving musterd more memory");
  }
  munmap(probe, bytes);
  return absl::OkStatus();
}

// For std::bad_alloc. A write may have been made before it was thrown, so this is no refusal.
inline absl::Status RanOutOfMemory() {
  return Refusal(absl::StatusCode::kUnavailable, kOutOfMemory,
                 "the server ran out of memory, and gave up this request")
      .TryTyping("again with the same request id, which never writes twice");
}

}  // namespace muster::server

// The appends that a baseline is asked for, to match what Muster was.
#pragma once

#include <cstddef>
#include <cstdint>

namespace muster::bench {

struct AppendLoad {
  int clients = 1;
  int64_t calls = 0;  // For each client.
  int batch = 1;      // Entries for each call.
  size_t entry_bytes = 0;
  bool streamed = false;  // Each client sends its calls down one stream.

  int64_t entries() const { return clients * calls * batch; }
};

}  // namespace muster::bench

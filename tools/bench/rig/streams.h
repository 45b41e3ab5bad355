// The client for a two-way stream of writes.
#pragma once

#include <string>
#include <vector>

#include "bench/rig/calls.h"

namespace muster::bench {

// How many requests a stream may have sent and not had answered.
inline constexpr int kWindow = 32;

// As `Drive`, but each script goes down one stream, whose method is its calls' with "Stream" after
// it. A latency is from the sending of a request to its reply.
absl::StatusOr<Timing> DriveStreams(const std::string& address,
                                    const std::vector<CallSequence>& scripts);

}  // namespace muster::bench

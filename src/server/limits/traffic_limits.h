// How many calls, streams and connections the gRPC and HTTP ports take. docs/limits.md has these in
// its table, with those of muster/limits.h.
#pragma once

#include <cstddef>

namespace muster::limits {

// The largest message or body that either port reads.
inline constexpr size_t kRequestBytes = size_t{64} << 20;

// For each token, unless musterd is told otherwise. It may spend some seconds' worth at once.
inline constexpr int kCallsASecond = 200;
inline constexpr int kBurstSeconds = 10;

// Open at once. A download or an upload holds a thread, as does any call but a watcher.
inline constexpr int kWatches = 10'000;
inline constexpr int kWatchesForAToken = 256;
inline constexpr int kTransfers = 128;
inline constexpr int kTransfersForAToken = 16;
inline constexpr int kCallThreads = 512;
// Of those threads, how many may be waiting for a caller to read, and how many serving reflection.
inline constexpr int kWaitingCalls = 256;
inline constexpr int kReflections = 128;

// On the gRPC port. There are fewer connections if the store and the other ports would otherwise
// lack descriptors.
inline constexpr int kGrpcConnections = 12'000;
inline constexpr int kOtherDescriptors = 2'048;
// All that gRPC holds of connections and of requests that are still arriving.
inline constexpr size_t kGrpcBufferBytes = size_t{1} << 30;

// On the browsers' port. A whole club may share one address.
inline constexpr int kWebConnections = 512;
inline constexpr int kWebConnectionsForAPeer = 256;
inline constexpr size_t kWebHeaderBytes = size_t{16} << 10;
inline constexpr size_t kWebUploadBytes = 4 * kRequestBytes;
// How long a connection on either port may have no call, or leave a reply unread.
inline constexpr int kIdleSeconds = 60;

}  // namespace muster::limits

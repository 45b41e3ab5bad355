// How large a request may be, and how much of one may arrive before anything is known of it.
// docs/limits.md has these in its table, with those of muster/limits.h.
#pragma once

#include <cstddef>

namespace muster::limits {

// A request that has no field for a file or a `key=value`.
inline constexpr size_t kPlainRequestBytes = size_t{64} << 10;
inline constexpr int kPlainRequestItems = 1'000;
// Any other. Its items are those of all its lists together, and every field of a typed command.
inline constexpr size_t kRequestTextBytes = size_t{4} << 20;
inline constexpr int kRequestItems = 20'000;
// One that has a field for files, with its files.
inline constexpr size_t kUploadBytes = size_t{32} << 20;
inline constexpr int kRequestDepth = 16;
// One entry of an archive, or its drafts. Values are counted as the items of a request are. Both
// limits grow with the log's quota.
inline constexpr size_t kImportedEntryBytes = size_t{8} << 20;
inline constexpr int kImportedEntryValues = 500'000;

// The most memory that one request takes, and what all the large ones that are running may take.
inline constexpr size_t kRequestMemoryBytes = size_t{256} << 20;
inline constexpr size_t kLargeRequestsBytes = size_t{320} << 20;
// Requests that wait for their turn and replies that have not been read, on each port.
inline constexpr size_t kHeldBytes = size_t{128} << 20;
inline constexpr size_t kHeldBytesForAToken = size_t{64} << 20;

// What a gRPC connection may have sent of requests that are not yet whole before it has shown a
// live token, and what all of one token's connections may have.
inline constexpr size_t kAnonymousArrivingBytes = size_t{96} << 10;
inline constexpr size_t kArrivingBytes = size_t{96} << 20;

}  // namespace muster::limits

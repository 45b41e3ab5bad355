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
// An address that has no token gets this many times fewer.
inline constexpr int kTimesAStrangersRate = 10;

// Open at once.
inline constexpr int kWatches = 10'000;
inline constexpr int kWatchesForAToken = 256;
inline constexpr int kTransfers = 128;
inline constexpr int kTransfersForAToken = 16;
inline constexpr int kSubmitStreams = 1'024;
inline constexpr int kSubmitStreamsForAToken = 64;
// Any other.
inline constexpr int kCalls = 8'192;
inline constexpr int kCallsForAToken = 1'024;
// Calls whose reply has not been read, and streams that need no token.
inline constexpr int kWaitingCalls = 4'096;
inline constexpr int kPublicStreams = 128;

// A server checks one rules file at a time, for this long at most.
inline constexpr int kCheckSeconds = 20;
// The random seasons of any check, and how far each is played.
inline constexpr int kCheckSeasons = 1'000;
inline constexpr int kDefaultCheckSeasons = 20;
inline constexpr int kSeasonCommands = 400;
inline constexpr int kSeasonRounds = 12;

// Calls that are being worked on at once. Transfers are counted apart.
inline constexpr int kThreads = 32;
inline constexpr int kThreadsForACampaign = 6;
inline constexpr int kThreadsForAToken = 2;
inline constexpr int kThreadsForTheOwner = 6;
// The requests of one SubmitStream that have been read and not answered.
inline constexpr int kStreamWindow = 64;

// On the gRPC port. There are fewer connections if the store and the other ports would otherwise
// lack descriptors.
inline constexpr int kGrpcConnections = 12'000;
inline constexpr int kOtherDescriptors = 2'048;
// All that gRPC holds of connections and of requests that are still arriving.
inline constexpr size_t kGrpcBufferBytes = size_t{256} << 20;

// On the browsers' port. A whole club may share one address, so only its idle connections count.
inline constexpr int kWebConnections = 1'536;
inline constexpr int kWebConnectionsForAPeer = 256;
inline constexpr int kWebCallsForAToken = 384;
inline constexpr size_t kWebHeaderBytes = size_t{16} << 10;
// How long a connection on either port may have no call, or leave a reply unread.
inline constexpr int kIdleSeconds = 60;

}  // namespace muster::limits

// What a server is given beside its ledger.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "muster/limits.h"
#include "server/limits/stream_quota.h"
#include "server/limits/traffic_limits.h"
#include "server/net/proxies.h"
#include "server/notifications/address_guard.h"

namespace muster::server {

class DailyBackups;
class Metrics;

struct ServerOptions {
  Metrics* metrics = nullptr;                   // May be null.
  const DailyBackups* daily_backups = nullptr;  // Null if it takes none.
  std::string public_url;                       // As in GetServerResponse.
  std::string pin;                              // Likewise.
  TrustedProxies proxies;
  WebhookPolicy webhook_policy;
  std::filesystem::path temporary_folder = "/var/tmp";  // For an archive that is being imported.
  int calls_a_second = 0;                               // For each token; 0 for no limit.
  size_t memory_bytes = limits::kMemoryBytes;
  Quota calls = {limits::kCalls, limits::kCallsForAToken};
  Quota watches = {limits::kWatches, limits::kWatchesForAToken};
  Quota transfers = {limits::kTransfers, limits::kTransfersForAToken};
  int connections = limits::kGrpcConnections;
  size_t buffer_bytes = limits::kGrpcBufferBytes;
  std::chrono::milliseconds send_timeout = std::chrono::seconds(limits::kIdleSeconds);
  std::chrono::milliseconds check_time = std::chrono::seconds(limits::kCheckSeconds);

  // The part of this budget that `standard` is of the standard one.
  size_t ShareOfMemory(size_t standard) const {
    return (memory_bytes >> 10) * (standard >> 10) / (limits::kMemoryBytes >> 20);
  }
};

}  // namespace muster::server

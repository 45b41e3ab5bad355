// What a server is given beside its ledger.
#pragma once

#include <chrono>
#include <filesystem>

#include "muster/limits.h"
#include "muster/store.h"

namespace muster::server {

class Metrics;

// How many of something may be open at once.
struct Quota {
  int in_all = 0;
  int for_a_token = 0;
};

struct Hosting {
  Store* store = nullptr;      // The ledger's. Without it there are no backups.
  Metrics* metrics = nullptr;  // May be null.
  std::filesystem::path temporary_folder = "/var/tmp";  // For an archive that is being imported.
  int calls_a_second = 0;                               // For each token; 0 for no limit.
  Quota watches = {limits::kWatches, limits::kWatchesForAToken};
  Quota transfers = {limits::kTransfers, limits::kTransfersForAToken};
  int connections = limits::kGrpcConnections;
  size_t buffer_bytes = limits::kGrpcBufferBytes;
  std::chrono::milliseconds patience = std::chrono::seconds(limits::kIdleSeconds);
};

}  // namespace muster::server

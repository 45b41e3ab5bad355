// Serving, once the command line is read. The other commands are in admin/.
#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "muster/ledger.h"
#include "server/gateway/static_files.h"
#include "server/limits/traffic_limits.h"
#include "server/telemetry/logging.h"

namespace muster::server {

struct ServeFlags {
  std::string data;
  std::string store;  // A PostgreSQL URL, or empty for the store in `data`. It may hold a password.
  std::string listen = "127.0.0.1:7460";
  std::string web = "127.0.0.1:7461";  // Or "off".
  std::string tls_certificate;         // Paths. Both are given, or neither.
  std::string tls_key;
  bool tls_self_signed = false;
  bool allow_plaintext = false;
  std::string public_url;
  std::vector<std::string> proxies;
  std::vector<std::string> allowed_webhooks;
  std::string backups;  // A folder, "off", or empty for `backups/` in `data`.
  int backups_kept = 7;
  std::string metrics = "off";  // Or an address.
  Level log_level = Level::kInfo;
  int rate_limit = limits::kCallsASecond;
  int watches_for_a_token = limits::kWatchesForAToken;
  size_t loaded_campaigns = LedgerOptions().loaded_campaigns;
  size_t memory_bytes = limits::kMemoryBytes;
  size_t log_quota = limits::kLogBytes;
  std::string clock_file;  // Empty for the system's clock.
};

// Writes the ready line to `out`, and serves until SIGTERM or SIGINT. SIGHUP reloads the
// certificate. Call it before the process has any other thread, which could be handed a signal.
absl::Status Serve(const ServeFlags& flags, std::span<const gateway::StaticFile> web_files,
                   std::ostream& out);

}  // namespace muster::server

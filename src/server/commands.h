// What musterd does once its command line is read.
#pragma once

#include <ostream>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "server/gateway/assets.h"

namespace muster::server {

struct ServeFlags {
  std::string data;
  std::string listen = "127.0.0.1:7460";
  std::string web = "127.0.0.1:7461";  // Or "off".
  std::string tls_certificate;         // Paths. Both are given, or neither.
  std::string tls_key;
};

// Writes the ready line to `out`, and serves until SIGTERM or SIGINT. Call it before the process
// has any other thread, which could be handed the signal.
absl::Status Serve(const ServeFlags& flags, std::span<const gateway::File> web_files,
                   std::ostream& out);

// Audits an archive and writes the report to `out`. Fails unless everything agrees.
absl::Status VerifyArchive(const std::string& path, std::ostream& out);

}  // namespace muster::server

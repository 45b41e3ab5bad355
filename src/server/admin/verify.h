// `musterd verify`, which needs no running server.
#pragma once

#include <filesystem>
#include <ostream>
#include <stop_token>
#include <string>

#include "absl/status/status.h"

namespace muster::server {

// Audits an archive, or each campaign of a backup, and writes the report to `out`. Fails unless
// everything agrees. `path` may be a folder of backups, as for ResolveBackupPath.
absl::Status VerifyFile(const std::string& path, std::ostream& out);

// The same for a file that is known to be a backup. It gives up once `stop` is requested.
absl::Status VerifyBackup(const std::filesystem::path& file, std::ostream& out,
                          const std::stop_token& stop = {});
}  // namespace muster::server

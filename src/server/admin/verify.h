// `musterd verify`, which needs no running server.
#pragma once

#include <ostream>
#include <string>

#include "absl/status/status.h"

namespace muster::server {

// Audits an archive, or each campaign of a backup, and writes the report to `out`. Fails unless
// everything agrees. `path` may be a folder of backups, as for ResolveBackupPath.
absl::Status VerifyFile(const std::string& path, std::ostream& out);
}  // namespace muster::server

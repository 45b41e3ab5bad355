// `musterd verify`, `restore` and `record-restore`, which need no running server.
#pragma once

#include <ostream>
#include <string>

#include "absl/status/status.h"

namespace muster::server {

// In these two, a folder of backups stands for the one that holds all that the others do.

// Audits an archive, or each campaign of a backup, and writes the report to `out`. Fails unless
// everything agrees.
absl::Status VerifyFile(const std::string& path, std::ostream& out);
// Makes the data folder `data` from a backup, with its store in PostgreSQL if `url` is not empty.
absl::Status Restore(const std::string& backup, const std::string& data, const std::string& url,
                     std::ostream& out);

// Does to a store that was put back by other means what `Restore` does to a backup.
absl::Status RecordRestore(const std::string& data, const std::string& url, std::ostream& out);

}  // namespace muster::server

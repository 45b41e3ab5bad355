// Copying a whole store while its server runs.
#pragma once

#include "absl/status/statusor.h"
#include "muster/ledger.h"
#include "muster/v1/server_service.pb.h"
#include "server/services/chunker.h"

namespace muster::server {

// Gives `send` the file in chunks. A damaged campaign does not keep the others from being copied,
// and is named in the summary.
absl::StatusOr<v1::BackupSummary> TakeBackup(const Ledger& ledger, Chunker::Send send);

}  // namespace muster::server

// Scanning a store: reading all that is undamaged in it, one campaign at a time. Backup and repair
// are built on this, and it asks nothing of a store beyond store.h.
#pragma once

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "muster/store.h"

namespace muster {

struct ScannedCampaign {
  // Makes the campaign again in another store, as it stood after some whole request. It has no
  // entries if it has been deleted, or if not even the first request is sound. Its attachments are
  // all in `files`, which read from the store again, and fail with FILE_WITHDRAWN if they have gone
  // from it since.
  Write write;
  // What could not be read, in sentences that hold no secret. Empty for a sound campaign.
  std::vector<std::string> damage;
};

// Checks each entry against the chain and each seed and file against its hash. Writes may continue
// meanwhile: each scanned campaign holds all that was acknowledged before the call.
absl::Status ScanStore(Store& store, absl::FunctionRef<absl::Status(ScannedCampaign)> visit);

}  // namespace muster

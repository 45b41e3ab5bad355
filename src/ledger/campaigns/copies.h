// What archives, forks and imports have in common.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "ledger/campaigns/campaign.h"
#include "muster/lazy_file.h"

namespace muster::ledger {

// Lets every member know that someone holds the secrets, unless they all do. `fork` is empty for an
// archive.
void AddCopied(const std::string& fork, Transaction& transaction);

std::vector<ChainedEntry> EntriesThrough(const Campaign& campaign, int64_t last);

// The drafts as they are now. A retry by someone who has been sealed since must not get those.
absl::StatusOr<std::string> DraftsFor(const Campaign& campaign, const std::string& member);

// The files of a copy whose index is `index`. If one has been withdrawn since, this fails with
// FILE_WITHDRAWN, or else reading it does.
absl::StatusOr<std::vector<LazyFile>> FilesOf(const std::shared_ptr<Campaign>& campaign,
                                              const AttachmentIndex& index);

// Makes a write that follows `log` into one that creates a campaign with it.
void PrependLog(const Log& log, Write& write);

}  // namespace muster::ledger

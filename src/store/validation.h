// The parts of the Store contract that do not depend on where the bytes are kept.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "muster/store.h"

namespace muster::store {

// Whether `write` could follow any head at all.
absl::Status CheckShape(const Write& write);

// Whether `write` may be appended to a campaign whose tip is `tip`, or which does not exist if
// there is no `tip`. A deleted one's is at 0. A store that is not shared may leave out the hash.
absl::Status CheckWrite(const Write& write, const std::optional<Tip>& tip);

absl::Status CampaignExists(const std::string& id);

// What a read gives when it finds nothing.
absl::Status NoSuchCampaign(const std::string& id);
absl::Status NoSuchToken();
absl::Status NotificationsChanged();
absl::Status NoSuchBlob(const std::string& campaign, BlobKind kind);

// UNAVAILABLE, with the reason that clients are given for it.
absl::Status DiskFull(const std::string& sentence);

}  // namespace muster::store

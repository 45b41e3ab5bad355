// The parts of the Store contract that do not depend on where the bytes are kept.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "muster/store.h"

namespace muster::store {

// Whether `write` could follow any head at all.
absl::Status CheckShape(const Write& write);

// Whether `write` may be appended to a campaign whose last entry is `head`, or which does not exist
// if there is no `head`.
absl::Status CheckWrite(const Write& write, std::optional<int64_t> head);

// What a read gives when it finds nothing.
absl::Status NoSuchCampaign(const std::string& id);
absl::Status NoSuchToken();
absl::Status NoSuchBlob(const std::string& campaign, BlobKind kind);

}  // namespace muster::store

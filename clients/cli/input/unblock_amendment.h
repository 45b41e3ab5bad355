// What to do about an amendment after which some command would no longer stand.
#pragma once

#include "cli/client.h"
#include "muster/v1/correction_service.pb.h"

namespace muster::cli {

// Refuses, saying what to add to the command line.
absl::Status CheckNotBlocked(const v1::AmendResponse& preview);

// Offers to insert a command that is missing, or else to drop the first that no longer stands.
// Returns whether it added either to `request`.
absl::StatusOr<bool> AskToUnblock(const v1::AmendResponse& preview, v1::AmendRequest& request,
                                  Client& client);

}  // namespace muster::cli

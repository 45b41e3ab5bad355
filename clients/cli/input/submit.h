// Submits commands, each with the last entry that its sender has been shown.
#pragma once

#include <cstdint>
#include <optional>

#include "cli/client.h"
#include "muster/v1/play_service.pb.h"

namespace muster::cli {

// Sends `request` with `last_seen`, or else with what earlier commands have shown this person. If
// it would answer something that has been replaced, it lists the entries that they have missed, so
// that the same command then goes through.
absl::StatusOr<v1::SubmitResponse> Submit(v1::SubmitRequest request,
                                          std::optional<int64_t> last_seen, Client& client);

}  // namespace muster::cli

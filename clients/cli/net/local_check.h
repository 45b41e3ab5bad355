// The client holds no rule, so with no server it has musterd check a rules file.
#pragma once

#include "cli/errors.h"
#include "muster/v1/file_service.pb.h"

namespace muster::cli {

// Runs the musterd that is beside this program, or else the one on the PATH, and waits for it.
absl::StatusOr<v1::CheckRulesResponse> CheckRulesLocally(const v1::CheckRulesRequest& request);

}  // namespace muster::cli

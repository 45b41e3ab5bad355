// What an amendment does, or would do.
#pragma once

#include "cli/output/console.h"
#include "muster/v1/correction_service.pb.h"

namespace muster::cli {

void PrintEffects(const v1::AmendResponse& reply, Output& out);

// The options of `muster amend` that would insert a command, with … for what is still to choose.
std::string InsertionText(const v1::MissingCommand& missing);

}  // namespace muster::cli

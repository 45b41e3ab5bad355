// What a check of a rules file found.
#pragma once

#include <string>

#include "cli/output/console.h"
#include "muster/v1/file_service.pb.h"

namespace muster::cli {

void PrintRulesReport(const v1::CheckRulesResponse& report, const std::string& file, Output& out);

// Fails for anything but a note or a doubt.
absl::Status VerdictOn(const v1::CheckRulesResponse& report);

}  // namespace muster::cli

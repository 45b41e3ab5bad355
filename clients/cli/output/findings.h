// What the server found in the files that it read.
#pragma once

#include "cli/client.h"
#include "muster/v1/file_service.pb.h"

namespace muster::cli {

// Prints the notes and the faults, and fails if there is any fault.
absl::Status ReportFindings(const v1::Findings& findings, Client& client);

}  // namespace muster::cli

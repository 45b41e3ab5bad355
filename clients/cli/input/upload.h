// Files that the server reads, and what it finds in them.
#pragma once

#include <string>

#include "cli/client.h"
#include "muster/v1/file_service.pb.h"

namespace muster::cli {

// Named as it was typed, so that a fault says which file it is in.
absl::StatusOr<v1::File> FileToSend(const std::string& path);

// Prints the notes, or else every fault, and then fails if there is one.
absl::Status Heed(const v1::Findings& findings, Client& client);

}  // namespace muster::cli

// The second baseline: a gRPC server that makes a synced write to RocksDB, and does nothing else.
#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "bench/rig/load.h"
#include "bench/rig/timing.h"

namespace muster::bench {

// The subcommand with which muster-bench starts itself as that server.
inline constexpr char kServeBare[] = "serve-bare";

// Serves from a new store in the working folder, until the process is ended.
absl::Status ServeBare();

// Times a load, whose batch must be 1, against a new such server.
absl::StatusOr<Timing> AppendToBare(const std::filesystem::path& scratch, const AppendLoad& load);

}  // namespace muster::bench

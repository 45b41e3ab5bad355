// The first baseline: Message DB, an event store in PostgreSQL, driven by pgbench.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "bench/rig/cluster.h"
#include "bench/rig/load.h"
#include "bench/rig/timing.h"

namespace muster::bench {

class MessageDb {
 public:
  // `package` is the folder of the npm package. `cluster` must outlive the result.
  static absl::StatusOr<MessageDb> Install(const Cluster& cluster,
                                           const std::filesystem::path& package);

  // Empties the store, and then has each client write to a category of its own.
  absl::StatusOr<Timing> Append(const AppendLoad& load) const;
  // Reads the first client's stream, which must have `entries`, in pages of the default size.
  absl::StatusOr<Timing> Read(int64_t entries) const;
  absl::StatusOr<int64_t> Bytes() const;

 private:
  explicit MessageDb(const Cluster& cluster) : cluster_(&cluster) {}

  absl::StatusOr<Timing> Pgbench(const std::string& script, const std::string& variable,
                                 int clients, int64_t calls) const;

  const Cluster* cluster_;
};

}  // namespace muster::bench

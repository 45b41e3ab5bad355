// Where the ledger keeps snapshots, which spare it replaying a long log.
#pragma once

#include <optional>
#include <string>

namespace muster {

// A snapshot is a cache, so no method can fail: the worst outcome is a replay. It holds secrets.
// Every method may be called from any thread.
class SnapshotStore {
 public:
  virtual ~SnapshotStore() = default;

  // Exactly what this build of the program last wrote for `campaign`, or nothing.
  virtual std::optional<std::string> Read(const std::string& campaign) = 0;
  virtual void Write(const std::string& campaign, const std::string& snapshot) = 0;
  virtual void Remove(const std::string& campaign) = 0;
};

}  // namespace muster

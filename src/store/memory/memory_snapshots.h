// Snapshots that last only as long as the process, for tests and the simulator.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "muster/snapshot_store.h"

namespace muster {

class MemorySnapshots final : public SnapshotStore {
 public:
  std::optional<std::string> Read(const std::string& campaign) override {
    const std::lock_guard lock(mutex_);
    const auto found = snapshots_.find(campaign);
    return found == snapshots_.end() ? std::nullopt : std::optional(found->second);
  }

  void Write(const std::string& campaign, const std::string& snapshot) override {
    const std::lock_guard lock(mutex_);
    snapshots_[campaign] = snapshot;
  }

  void Remove(const std::string& campaign) override {
    const std::lock_guard lock(mutex_);
    snapshots_.erase(campaign);
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> snapshots_;
};

}  // namespace muster

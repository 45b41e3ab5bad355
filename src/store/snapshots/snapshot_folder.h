// Snapshots as files in a folder, one for each campaign.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "muster/snapshot_store.h"
#include "muster/store.h"

namespace muster {

// A file starts with a checksum of the running program, the campaign's id and the rest of the file.
// So one that is damaged, or that another build wrote, is never used.
class SnapshotFolder final : public SnapshotStore {
 public:
  // The folder is made when it is first needed, and only this user can enter it.
  explicit SnapshotFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::optional<std::string> Read(const std::string& campaign) override;
  void Write(const std::string& campaign, const std::string& snapshot) override;
  void Remove(const std::string& campaign) override;

  // Removes every file that is not of one of the store's campaigns, such as one that another server
  // has deleted. No other method may be running.
  void RemoveStrays(Store& store);

 private:
  std::filesystem::path FileOf(const std::string& campaign) const;

  const std::filesystem::path folder_;
};

}  // namespace muster

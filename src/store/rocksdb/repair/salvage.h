// Reading what is left of a RocksDB store that may be damaged.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "muster/store.h"

namespace muster {

struct Salvage {
  // Keeps any server out of the original for as long as it is held.
  std::shared_ptr<void> lock;
  // Every key that could be read. Its logs may have gaps.
  std::unique_ptr<Store> store;
  // What is wrong with the original's files.
  std::vector<std::string> damage;
};

// Leaves `folder` as it is, and works on copies in `scratch`, an empty folder that the caller
// removes. Fails with FAILED_PRECONDITION if the store is in use or is of a newer format.
absl::StatusOr<Salvage> SalvageRocksStore(const std::filesystem::path& folder,
                                          const std::filesystem::path& scratch);

}  // namespace muster

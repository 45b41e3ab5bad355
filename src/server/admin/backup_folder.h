// A folder of backups, in which neither a name nor a file's time says which is the latest.
#pragma once

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace muster::server {

struct ChosenBackup {
  std::filesystem::path file;
  // A sentence for each partial backup that has something which `file` lacks.
  std::vector<std::string> remarks;
};

// Whether it has any file that `ChooseBackup` could choose.
bool HasBackups(const std::filesystem::path& folder);

// The backup that holds all that the others do. It reads every one, and fails if there is no such
// backup, or if one that might have been it is damaged.
absl::StatusOr<ChosenBackup> ChooseBackup(const std::filesystem::path& folder);

// For each of `others`, a sentence on what it holds that `newest` lacks, or on why it cannot be
// read. It is empty if there is nothing.
absl::StatusOr<std::vector<std::string>> WhatEachHasBeyond(
    const std::filesystem::path& newest, const std::vector<std::filesystem::path>& others);

// `path` itself if it is a file. For a folder, the backup that `ChooseBackup` gives, whose remarks
// are written to `out`.
absl::StatusOr<std::filesystem::path> ResolveBackupPath(const std::filesystem::path& path,
                                                        std::ostream& out);

}  // namespace muster::server

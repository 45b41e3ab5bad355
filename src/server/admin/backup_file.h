// A whole server in one file, which is written and read a campaign at a time.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "muster/store.h"
#include "muster/store/v1/backup.pb.h"
#include "server/services/chunker.h"

namespace muster::server {

class BackupWriter {
 public:
  explicit BackupWriter(Chunker::Send send) : chunker_(std::move(send)) {}

  // Call `Begin`, then `Add` with the write that creates or deletes each campaign, then `End`.
  absl::Status Begin();
  absl::Status Add(const Write& campaign);
  absl::Status End();

 private:
  absl::Status Put(const store::v1::BackupPart& part);

  Chunker chunker_;
  std::string link_;
};

// Whether the file begins as a backup does.
bool IsBackup(const std::filesystem::path& file);

// Hands `visit` the write that creates each campaign, whose `files` are read from the backup. A
// changed byte or a cut fails it, though maybe only after some visits.
absl::Status ReadBackup(const std::filesystem::path& file,
                        absl::FunctionRef<absl::Status(Write)> visit);

}  // namespace muster::server

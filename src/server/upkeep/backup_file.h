// A whole server in one file, which is written and read a campaign at a time.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "muster/store.h"
#include "muster/store/v1/backup.pb.h"

namespace muster::server {

class BackupWriter {
 public:
  // Is given the file in order, in pieces of at most `limits::kPageBytes`.
  using Sink = std::function<absl::Status(std::string piece)>;

  explicit BackupWriter(Sink sink);

  // Call `Begin`, then `Add` with the write that creates each campaign, then `End`.
  absl::Status Begin();
  absl::Status Add(Write campaign);
  absl::Status End();

 private:
  absl::Status Put(const store::v1::BackupPart& part);
  absl::Status Drain(size_t down_to);

  Sink sink_;
  std::string pending_;
  std::string link_;
};

// Whether the file begins as a backup does.
bool IsBackup(const std::filesystem::path& file);

// Hands `visit` the write that creates each campaign. A changed byte or a cut fails it, though
// maybe only after some visits.
absl::Status ReadBackup(const std::filesystem::path& file,
                        absl::FunctionRef<absl::Status(Write)> visit);

}  // namespace muster::server

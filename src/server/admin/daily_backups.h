// The backups that a server takes by itself.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>

#include "absl/time/time.h"
#include "muster/ledger.h"
#include "muster/v1/server_service.pb.h"

namespace muster::server {

class Metrics;

// It goes by the ledger's clock and by the names of its own files, `muster-daily-TIME.backup`. It
// leaves any other file alone, and deletes none of its own that holds something which the newest
// lacks.
class DailyBackups {
 public:
  // `ledger` and `metrics`, which may be null, must outlive it.
  DailyBackups(const Ledger& ledger, std::filesystem::path folder, int keep, Metrics* metrics);

  // Takes one if it is due, audits it, and deletes the oldest. One thread at a time.
  void Update(const std::stop_token& stop);

  // Any thread may call it.
  v1::GetDailyBackupsResponse Report() const;

 private:
  std::map<absl::Time, std::filesystem::path> Files() const;
  // The newest of them that is not in the future, as after the clock has been put back.
  absl::Time NewestTime(absl::Time now) const;
  void TakeIfDue(const std::stop_token& stop);
  absl::Status Take(const std::filesystem::path& file, const std::stop_token& stop) const;
  absl::Status Prune() const;
  // Logs it, and keeps it for the owner. An empty one clears the last.
  void Note(absl::string_view problem, std::string& latest);

  const Ledger& ledger_;
  const std::filesystem::path folder_;
  const int keep_;
  Metrics* const metrics_;
  absl::Time next_try_;
  std::map<absl::Time, std::filesystem::path> pruned_;  // As `Prune` last left them.

  mutable std::mutex mutex_;
  std::string failure_;  // Of the last try.
  std::string pruning_problem_;
};

}  // namespace muster::server

#include "server/admin/daily_backups.h"

#include <sstream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "base/status.h"
#include "io/atomic_file.h"
#include "io/files.h"
#include "muster/refusal.h"
#include "server/admin/backup_folder.h"
#include "server/admin/backup_taking.h"
#include "server/admin/verify.h"
#include "server/calls/status.h"
#include "server/telemetry/logging.h"
#include "server/telemetry/metrics.h"
#include "text/english.h"
#include "text/unicode.h"

namespace muster::server {
namespace {

constexpr char kDailyName[] = "muster-daily-%E4Y%m%dT%H%M%SZ.backup";
constexpr char kUncheckedName[] = "muster-daily.unchecked";

constexpr absl::Duration kBetweenBackups = absl::Hours(24);
constexpr absl::Duration kOldBackup = absl::Hours(48);
// A new server's first waits for this, since it has yet to be set up. So does one after a failure.
constexpr absl::Duration kBeforeATry = absl::Minutes(10);

// The store may be on the same disk, and must not find it full.
absl::Status CheckRoomIn(const std::filesystem::path& folder) {
  constexpr uintmax_t kSpareBytes = uintmax_t{128} << 20;
  std::error_code unknown;  // The result is then the largest number.
  if (std::filesystem::space(folder, unknown).available >= kSpareBytes) return absl::OkStatus();
  return Refuse("DISK_FULL", "the disk of ", folder.string(), " has less than ",
                InBinaryUnits(kSpareBytes), " free");
}

// Whether the store had a campaign before `time`, going by the first that it lists.
bool WasInUseBefore(absl::Time time, Store& store) {
  constexpr int kMostSearched = 100;  // Some may have been deleted.
  v1::Entry first;
  for (const auto& row :
       store.ListCampaigns("", kMostSearched).value_or(std::vector<store::v1::CampaignRow>())) {
    const auto keep = [&](const StoredEntry& entry) {
      first.ParseFromArray(entry.bytes.view().data(), static_cast<int>(entry.bytes.size()));
      return absl::CancelledError("one is enough");
    };
    store.ReadEntries(row.id(), 0, keep).IgnoreError();
    if (first.has_time()) return absl::FromUnixSeconds(first.time().seconds()) < time;
  }
  return false;
}

// What a crash has left half made.
void RemoveUnchecked(const std::filesystem::path& folder) {
  std::error_code ignored;  // Writing there fails with the same cause.
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    if (absl::StrContains(file.path().filename().string(), kUncheckedName))
      std::filesystem::remove(file, ignored);
  }
}

}  // namespace

DailyBackups::DailyBackups(const Ledger& ledger, std::filesystem::path folder, int keep,
                           Metrics* metrics)
    : ledger_(ledger), folder_(std::move(folder)), keep_(keep), metrics_(metrics) {
  const absl::Time now = ledger.Now();
  const bool is_new = Files().empty() && !WasInUseBefore(now - kBeforeATry, ledger.store());
  next_try_ = is_new ? now + kBeforeATry : absl::InfinitePast();
}

std::map<absl::Time, std::filesystem::path> DailyBackups::Files() const {
  std::map<absl::Time, std::filesystem::path> files;
  std::error_code none_yet;
  for (const auto& file : std::filesystem::directory_iterator(folder_, none_yet)) {
    absl::Time time;
    if (absl::ParseTime(kDailyName, file.path().filename().string(), &time, nullptr))
      files[time] = file;
  }
  return files;
}

absl::Time DailyBackups::NewestTime(absl::Time now) const {
  const auto files = Files();
  const auto future = files.upper_bound(now);
  return future == files.begin() ? absl::InfinitePast() : std::prev(future)->first;
}

void DailyBackups::Update(const std::stop_token& stop) {
  TakeIfDue(stop);
  // Also at the start, and when the owner has moved one away.
  if (Files() == pruned_ || stop.stop_requested()) return;
  Note(CatchExceptions([&] { return Prune(); }).message(), pruning_problem_);
  pruned_ = Files();
}

void DailyBackups::TakeIfDue(const std::stop_token& stop) {
  const absl::Time now = ledger_.Now();
  if (now < next_try_ && next_try_ - now <= kBeforeATry) return;
  if (now - NewestTime(now) < kBetweenBackups) return;
  next_try_ = now + kBeforeATry;
  if (const auto some = ledger_.store().ListCampaigns("", 1); some.ok() && some->empty()) return;

  const std::filesystem::path file =
      folder_ / absl::FormatTime(kDailyName, now, absl::UTCTimeZone());
  const absl::Status taken = CatchExceptions([&] { return Take(file, stop); });
  if (stop.stop_requested() && !taken.ok()) return;
  Note(taken.ok() ? "" : absl::StrCat("the last daily backup failed: ", taken.message()), failure_);
  if (!taken.ok()) return;
  LogEvent(Level::kInfo, "daily_backup", {{"file", file.string()}});
  if (metrics_ != nullptr) metrics_->BackedUp();
}

void DailyBackups::Note(absl::string_view problem, std::string& latest) {
  if (!problem.empty()) LogEvent(Level::kError, "daily_backup", {{"message", problem}});
  const std::lock_guard lock(mutex_);
  latest = ValidUtf8(problem);
}

absl::Status DailyBackups::Take(const std::filesystem::path& file,
                                const std::stop_token& stop) const {
  RETURN_IF_ERROR(MakePrivateFolder(folder_));
  const absl::Cleanup tidy = [this] { RemoveUnchecked(folder_); };
  RemoveUnchecked(folder_);
  const std::filesystem::path unchecked = folder_ / kUncheckedName;
  ASSIGN_OR_RETURN(const auto output, AtomicFile::Create(unchecked));
  const auto write = [&](const std::string& chunk) -> absl::Status {
    if (stop.stop_requested()) return ServerIsStopping();
    RETURN_IF_ERROR(CheckRoomIn(folder_));
    return output->Write(chunk);
  };
  ASSIGN_OR_RETURN(const v1::BackupSummary summary, TakeBackup(ledger_, write));
  RETURN_IF_ERROR(output->Commit());
  std::ostringstream report;
  absl::Status sound = VerifyBackup(unchecked, report, stop);
  if (!summary.damage().empty())
    sound = Refuse("STORE_DAMAGED", "the store is damaged: ", summary.damage(0));
  // The other campaigns must not go without a copy while one is damaged.
  const std::filesystem::path partial = folder_ / "muster-daily.partial";
  const bool is_partial = !summary.damage().empty() || DetailOf(sound).reason() == "AUDIT_FAILED";
  if (!sound.ok() && !is_partial) return sound;
  if (std::rename(unchecked.c_str(), (is_partial ? partial : file).c_str()) != 0)
    return FileError("write", file);
  if (std::error_code absent; !is_partial) std::filesystem::remove(partial, absent);
  sound.Update(SyncName(file));
  return sound;
}

absl::Status DailyBackups::Prune() const {
  const absl::Time newest_time = NewestTime(ledger_.Now());
  std::filesystem::path newest;
  std::vector<std::filesystem::path> earlier;
  for (const auto& [time, file] : Files())
    (time == newest_time ? newest : earlier.emplace_back()) = file;
  if (newest.empty() || earlier.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<std::string> losses, WhatEachHasBeyond(newest, earlier));
  absl::Status outcome;
  int spare = static_cast<int>(earlier.size()) + 1 - keep_;
  for (size_t i = 0; i < earlier.size(); ++i, --spare) {
    if (!losses[i].empty()) {
      outcome.Update(
          Refuse("BACKUPS_DIFFER", losses[i], ". It will be kept until you move or delete it"));
    } else if (spare > 0 && std::remove(earlier[i].c_str()) != 0) {
      outcome.Update(FileError("delete", earlier[i]));
    }
  }
  return outcome;
}

v1::GetDailyBackupsResponse DailyBackups::Report() const {
  const absl::Time now = ledger_.Now();
  const absl::Time newest = NewestTime(now);
  v1::GetDailyBackupsResponse report;
  std::error_code unknown;
  report.set_folder(ValidUtf8(std::filesystem::absolute(folder_, unknown).string()));
  report.set_keep(keep_);
  report.set_count(static_cast<int>(Files().size()));
  const bool any = newest != absl::InfinitePast();
  if (any) report.mutable_newest()->set_seconds(absl::ToUnixSeconds(newest));
  const std::lock_guard lock(mutex_);
  std::vector<std::string> problems = {failure_, pruning_problem_};
  if (any && now - newest > kOldBackup) {
    problems.push_back(absl::StrCat("the newest daily backup is ",
                                    Count((now - newest) / kBetweenBackups, "day"), " old"));
  }
  std::erase(problems, "");
  for (const std::string& problem : problems) {
    *report.mutable_problem() += report.problem().empty() ? problem : ". " + Capitalised(problem);
  }
  return report;
}

}  // namespace muster::server

#include "server/admin/backup_taking.h"

#include "base/status.h"
#include "muster/store_scan.h"
#include "server/admin/backup_file.h"
#include "server/telemetry/logging.h"

namespace muster::server {
namespace {

absl::Status AddToBackup(const ScannedCampaign& scanned, BackupWriter& writer,
                         v1::BackupSummary& summary) {
  constexpr int kMostFaultsNamed = 100;
  for (const std::string& fault : scanned.damage) {
    if (summary.damage_size() == kMostFaultsNamed) break;
    summary.add_damage(absl::StrCat(scanned.write.campaign, ": ", fault));
  }
  if (scanned.write.deletes()) return writer.Add(scanned.write);
  if (scanned.write.entries.empty()) return absl::OkStatus();
  summary.set_campaigns(summary.campaigns() + 1);
  summary.set_entries(summary.entries() + std::ssize(scanned.write.entries));
  return writer.Add(scanned.write);
}

}  // namespace

absl::StatusOr<v1::BackupSummary> TakeBackup(const Ledger& ledger, Chunker::Send send) {
  // A full or failing disk is a reason to take a backup, and none to refuse one.
  if (const absl::Status noted = ledger.NoteBackup(); !noted.ok()) {
    LogEvent(Level::kWarning, "backup_not_noted", {{"message", std::string(noted.message())}});
  }
  BackupWriter writer(std::move(send));
  v1::BackupSummary summary;
  RETURN_IF_ERROR(writer.Begin());
  RETURN_IF_ERROR(ScanStore(ledger.store(), [&](const ScannedCampaign& scanned) {
    return AddToBackup(scanned, writer, summary);
  }));
  RETURN_IF_ERROR(writer.End());
  return summary;
}

}  // namespace muster::server

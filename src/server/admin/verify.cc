#include "server/admin/verify.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/names.h"
#include "base/status.h"
#include "formats/archive.h"
#include "io/files.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "rules/rulebook.h"
#include "server/admin/backup_file.h"
#include "server/admin/backup_folder.h"
#include "server/admin/data_folder.h"
#include "server/admin/ownership.h"
#include "server/admin/restore.h"
#include "text/english.h"

namespace muster::server {
namespace {

void PrintReport(const v1::AuditReport& report, std::ostream& out) {
  for (const v1::AuditCheck& check : report.checks()) {
    const auto faults = std::ranges::count(report.faults(), check.id(), &v1::Fault::check);
    out << absl::StrFormat("%-6s %-9s %s (%s checked)\n", faults == 0 ? "ok" : "FAILED", check.id(),
                           check.claim(), Grouped(check.checked()));
  }
  for (const v1::Fault& fault : report.faults()) {
    out << "#" << fault.entry() << (fault.account().empty() ? "" : " ") << fault.account() << ": "
        << fault.sentence() << "\n";
  }
}

void PrintSound(const Archive& copy, std::ostream& out) {
  out << Quoted(copy.name) << " is sound: " << Count(std::ssize(copy.entries), "entry", "entries")
      << ", fingerprint " << absl::BytesToHexString(copy.fingerprint) << "\n";
}

absl::StatusOr<Archive> OpenArchive(const std::string& path) {
  if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) {
    // A pipe cannot be read a second time.
    ASSIGN_OR_RETURN(std::string whole, ReadFile(path, limits::kArchiveBytes));
    return ReadArchive(std::move(whole));
  }
  auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
  if (!file->is_open()) return Cannot("read", path);
  return ReadArchive(std::move(file));
}

absl::Status VerifyArchive(const std::string& path, std::ostream& out) {
  ASSIGN_OR_RETURN(const Archive copy, OpenArchive(path));
  const v1::AuditReport report = Verify(copy, rules::BuiltIn());
  PrintReport(report, out);
  if (!report.faults().empty()) {
    return Refuse("AUDIT_FAILED", "the archive has ", Count(report.faults_size(), "fault"));
  }
  PrintSound(copy, out);
  return absl::OkStatus();
}

Archive CopyFrom(Write write) {
  Archive copy{.name = write.create->name()};
  for (StoredEntry& entry : write.entries) {
    copy.entries.push_back(std::move(entry.bytes));
    copy.fingerprint = entry.hash;
  }
  for (Blob& blob : write.blobs) copy.seeds.push_back(std::move(blob.content));
  copy.attachments = std::move(write.files);
  copy.drafts = std::move(write.drafts).value_or("");
  return copy;
}

absl::Status VerifyBackup(const std::filesystem::path& file, std::ostream& out) {
  int64_t campaigns = 0;
  int64_t faults = 0;
  const auto audit = [&](Write write) {
    const Archive copy = CopyFrom(std::move(write));
    const v1::AuditReport report = Verify(copy, rules::BuiltIn());
    ++campaigns;
    faults += report.faults_size();
    if (report.faults().empty()) {
      PrintSound(copy, out);
    } else {
      out << Quoted(copy.name) << " fails its audit:\n";
      PrintReport(report, out);
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadBackup(file, audit));
  if (faults > 0) return Refuse("AUDIT_FAILED", "the backup has ", Count(faults, "fault"));
  out << file.string() << " is whole: " << Count(campaigns, "campaign") << "\n";
  return absl::OkStatus();
}

absl::StatusOr<std::filesystem::path> FileMeant(const std::filesystem::path& path,
                                                std::ostream& out) {
  std::error_code ignored;  // Reading it fails with the same cause.
  if (!std::filesystem::is_directory(path, ignored)) return path;
  ASSIGN_OR_RETURN(const ChosenBackup chosen, ChooseBackup(path));
  for (const std::string& remark : chosen.remarks) {
    out << remark << ". A partial backup is used only if you name it.\n";
  }
  return chosen.file;
}

void PrintNextSteps(const std::string& data, const std::string& url, std::ostream& out) {
  if (geteuid() == 0 && !ServiceUserOf(data).has_value()) {
    out << "The folder is root's. If musterd runs as another user: chown -R USER: " << data << "\n";
  }
  out << "The owner has a new token, in " << OwnerTokenFileIn(data).string()
      << ", since the old one may have been replaced.\n"
      << kAfterRestoring << "Next: musterd --data " << data << (url.empty() ? "" : " --store URL")
      << ", then muster login with the new token, then muster confirm-members\n";
}

}  // namespace

absl::Status VerifyFile(const std::string& path, std::ostream& out) {
  ASSIGN_OR_RETURN(const std::filesystem::path file, FileMeant(path, out));
  return IsBackup(file) ? VerifyBackup(file, out) : VerifyArchive(file, out);
}

absl::Status Restore(const std::string& backup, const std::string& data, const std::string& url,
                     std::ostream& out) {
  ASSIGN_OR_RETURN(const std::filesystem::path file, FileMeant(backup, out));
  ASSIGN_OR_RETURN(const Restored restored,
                   url.empty() ? RestoreBackup(file, data) : RestoreToDatabase(file, data, url));
  out << "Restored " << Count(restored.campaigns, "campaign") << " and "
      << Count(restored.entries, "entry", "entries") << " from " << file.string() << ".\n";
  for (const std::string& fault : restored.damage) out << fault << ".\n";
  PrintNextSteps(data, url, out);
  return absl::OkStatus();
}

absl::Status RecordRestore(const std::string& data, const std::string& url, std::ostream& out) {
  ASSIGN_OR_RETURN(const Restored restored, RecordRestoreInPlace(data, url));
  out << "Recorded the restore of " << Count(restored.campaigns, "campaign") << ".\n";
  PrintNextSteps(data, url, out);
  if (restored.damage.empty()) return absl::OkStatus();
  return Refuse("STORE_DAMAGED", "the restore could not be recorded in ",
                absl::StrJoin(restored.damage, "; or in "))
      .Try("musterd repair, or musterd restore with a backup");
}

}  // namespace muster::server

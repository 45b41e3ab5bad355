#include "server/admin/verify.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "formats/archive.h"
#include "io/files.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "rules/rulebook.h"
#include "server/admin/backup_file.h"
#include "server/admin/backup_folder.h"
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

void PrintSound(const Archive& archive, std::ostream& out) {
  out << Quoted(archive.name)
      << " is sound: " << Count(std::ssize(archive.entries), "entry", "entries") << ", fingerprint "
      << absl::BytesToHexString(archive.fingerprint) << "\n";
}

absl::StatusOr<Archive> OpenArchive(const std::string& path) {
  if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown)) {
    // A pipe cannot be read a second time.
    ASSIGN_OR_RETURN(std::string whole, ReadFile(path, limits::kArchiveBytes));
    return ReadArchive(std::move(whole));
  }
  auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
  if (!file->is_open()) return FileError("read", path);
  return ReadArchive(std::move(file));
}

absl::Status VerifyArchive(const std::string& path, std::ostream& out) {
  ASSIGN_OR_RETURN(const Archive archive, OpenArchive(path));
  const v1::AuditReport report = Verify(archive, rules::BuiltIn());
  PrintReport(report, out);
  if (!report.faults().empty()) {
    return Refuse("AUDIT_FAILED", "the archive has ", Count(report.faults_size(), "fault"));
  }
  PrintSound(archive, out);
  return absl::OkStatus();
}

Archive ArchiveFrom(Write write) {
  Archive archive{.name = write.create->name()};
  for (StoredEntry& entry : write.entries) {
    archive.entries.push_back(std::move(entry.bytes));
    archive.fingerprint = entry.hash;
  }
  for (Blob& blob : write.blobs) archive.seeds.push_back(std::move(blob.content));
  archive.attachments = std::move(write.files);
  archive.drafts = std::move(write.drafts).value_or("");
  return archive;
}

}  // namespace

absl::Status VerifyBackup(const std::filesystem::path& file, std::ostream& out,
                          const std::stop_token& stop) {
  int64_t campaigns = 0;
  int64_t faults = 0;
  const auto audit = [&](Write write) {
    if (stop.stop_requested()) return absl::CancelledError("the check was stopped");
    if (write.deletes()) return absl::OkStatus();
    const Archive archive = ArchiveFrom(std::move(write));
    const v1::AuditReport report = Verify(archive, rules::BuiltIn());
    ++campaigns;
    faults += report.faults_size();
    if (report.faults().empty()) {
      PrintSound(archive, out);
    } else {
      out << Quoted(archive.name) << " fails its audit:\n";
      PrintReport(report, out);
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadBackup(file, audit));
  if (faults > 0) return Refuse("AUDIT_FAILED", "the backup has ", Count(faults, "fault"));
  out << file.string() << " is whole: " << Count(campaigns, "campaign") << "\n";
  return absl::OkStatus();
}

absl::Status VerifyFile(const std::string& path, std::ostream& out) {
  ASSIGN_OR_RETURN(const std::filesystem::path file, ResolveBackupPath(path, out));
  return IsBackup(file) ? VerifyBackup(file, out) : VerifyArchive(file, out);
}

}  // namespace muster::server

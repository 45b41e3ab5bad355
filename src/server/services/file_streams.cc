#include "server/services/file_streams.h"

#include <mutex>

#include "base/status.h"
#include "crypto/crypto.h"
#include "formats/archive.h"
#include "formats/exports.h"
#include "io/files.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/v1/server_service.pb.h"
#include "server/admin/backup_taking.h"
#include "server/limits/import_size.h"
#include "server/services/chunker.h"
#include "server/telemetry/logging.h"
#include "server/telemetry/metrics.h"

namespace muster::server {
namespace {

using WriteFile = std::function<absl::Status(ByteSink)>;

// Sends `message` with the first chunk in it, even if the file is empty, and then the rest.
template <typename Response>
absl::Status SendChunks(const WriteFile& write, Response message, Exchange& call) {
  Chunker chunker([&](const std::string& chunk) {
    message.set_chunk(chunk);
    return call.Write(std::exchange(message, {}));
  });
  RETURN_IF_ERROR(write(std::bind_front(&Chunker::Add, &chunker)));
  return chunker.Flush();
}

// Makes every check, so that nothing is sent before a refusal.
absl::StatusOr<WriteFile> PrepareExport(const Session& session, const v1::ExportRequest& request) {
  const auto transcribe = [&](auto write) -> absl::StatusOr<WriteFile> {
    ASSIGN_OR_RETURN(VisibleLog visible_log, session.ExportVisibleLog());
    if (request.has_expected_head() && request.expected_head() != visible_log.head) {
      return Refusal(absl::StatusCode::kAborted, "HEAD_MOVED",
                     absl::StrCat("the last entry is #", visible_log.head, ", not #",
                                  request.expected_head()));
    }
    return WriteFile(std::bind_front(write, std::move(visible_log)));
  };
  switch (request.format()) {
    case v1::EXPORT_FORMAT_ARCHIVE: {
      ASSIGN_OR_RETURN(Archive archive, session.ExportArchive(request));
      return WriteFile(
          [archive = std::move(archive)](ByteSink sink) { return WriteArchive(archive, sink); });
    }
    case v1::EXPORT_FORMAT_JSONL:
      return transcribe(WriteJsonLines);
    case v1::EXPORT_FORMAT_CSV:
      return transcribe(WriteCsv);
    case v1::EXPORT_FORMAT_HLEDGER:
      return transcribe(WriteJournal);
    default:
      return Invalid("BAD_FORMAT", "an export needs a format")
          .Field("format")
          .Try("archive, jsonl, csv or hledger");
  }
}

// Keeps the upload on disk, in `folder`. `first` gets the first message, but for its chunk.
absl::StatusOr<std::shared_ptr<std::fstream>> ReceiveArchive(Exchange& call,
                                                             const std::filesystem::path& folder,
                                                             v1::ImportRequest& first) {
  constexpr size_t kStartBytes = 64;  // Enough to tell another kind of file.
  const auto opened = OpenTemporaryFile(folder);
  if (!opened.ok()) return Refuse("BAD_FILE", opened.status().message());
  const std::shared_ptr<std::fstream>& file = *opened;
  std::string start;
  size_t size = 0;
  ASSIGN_OR_RETURN(bool came, call.ReadNext(first));
  v1::ImportRequest part;
  part.mutable_chunk()->swap(*first.mutable_chunk());
  while (came) {
    const std::string& chunk = part.chunk();
    size += chunk.size();
    if (size > limits::kArchiveBytes) {
      return Invalid("TOO_LONG", "an archive is at most ", limits::kArchiveBytes >> 20, " MiB");
    }
    if (!file->write(chunk.data(), std::ssize(chunk)).flush()) {
      return Refuse("BAD_FILE", FileError("keep the archive in", folder).message())
          .Prefix("the server ")
          .Try("making room on its disk, or raising its limit on the size of a file");
    }
    start += chunk.substr(0, kStartBytes - start.size());
    if (!MayBeginArchive(start)) break;
    ASSIGN_OR_RETURN(came, call.ReadNext(part));
  }
  return file;
}

}  // namespace

absl::Status SendAttachment(const ServiceContext& context, Exchange& call) {
  v1::GetAttachmentRequest request;
  RETURN_IF_ERROR(call.Read(request));
  ASSIGN_OR_RETURN(const Session session, context.ledger.Open(call.token(), request.campaign()));
  ASSIGN_OR_RETURN(const AttachedFile file, session.GetAttachment(request));
  v1::GetAttachmentResponse first;
  *first.mutable_attachment() = file.attachment;
  return SendChunks([&](ByteSink sink) { return sink(file.content); }, std::move(first), call);
}

absl::Status SendExport(const ServiceContext& context, Exchange& call) {
  v1::ExportRequest request;
  RETURN_IF_ERROR(call.Read(request));
  ASSIGN_OR_RETURN(const Session session, context.ledger.Open(call.token(), request.campaign()));
  RETURN_IF_ERROR(CheckFreeMemory(limits::kRequestMemoryBytes));
  ASSIGN_OR_RETURN(const WriteFile write, PrepareExport(session, request));
  if (request.validate_only()) return absl::OkStatus();
  return SendChunks(write, v1::ExportResponse(), call);
}

absl::Status SendBackup(const Ledger& ledger, const ServerOptions& options,
                        const std::string& token, Exchange& call) {
  RETURN_IF_ERROR(ledger.CheckOwner(token, "take a backup"));
  const auto send = [&](const std::string& piece) {
    v1::BackupResponse response;
    response.set_sha256(Sha256(piece));
    response.set_chunk(piece);
    return call.Write(response);
  };
  LogEvent(Level::kInfo, "backup_begun");
  ASSIGN_OR_RETURN(const v1::BackupSummary summary, TakeBackup(ledger, send));
  v1::BackupResponse last;
  *last.mutable_summary() = summary;
  RETURN_IF_ERROR(call.Write(last));

  const bool sound = summary.damage().empty();
  if (sound && options.metrics != nullptr) options.metrics->BackedUp();
  LogEvent(sound ? Level::kInfo : Level::kError, "backup_sent",
           {{"campaigns", summary.campaigns()},
            {"entries", summary.entries()},
            {"faults", summary.damage_size()}});
  return absl::OkStatus();
}

absl::Status ReceiveImport(const ServiceContext& context, Exchange& call) {
  // Before the upload, so that no one else can fill the server's disk.
  RETURN_IF_ERROR(context.ledger.CheckOwner(call.token(), "import a campaign"));
  v1::ImportRequest request;
  ASSIGN_OR_RETURN(const auto file,
                   ReceiveArchive(call, context.options.temporary_folder, request));
  // Large ones take turns, to bound their memory.
  static std::mutex importing;
  std::unique_lock turn(importing, std::defer_lock);
  if (std::cmp_greater(std::streamoff(file->tellp()), limits::kFileBytes)) turn.lock();
  ASSIGN_OR_RETURN(const Archive archive,
                   ReadArchiveToImport(file, context.ledger.most_log_bytes()));
  ASSIGN_OR_RETURN(const v1::ImportResponse response,
                   context.ledger.Import(call.token(), request, archive));
  if (turn.owns_lock()) turn.unlock();
  return call.Write(response);
}

}  // namespace muster::server

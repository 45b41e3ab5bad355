#include "server/transfers.h"

#include "base/crypto.h"
#include "base/status.h"
#include "formats/archive.h"
#include "formats/exports.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/stock.h"
#include "muster/v1/server_service.pb.h"
#include "server/log.h"
#include "server/memory.h"
#include "server/metrics.h"
#include "server/request_limits.h"
#include "server/upkeep/backup_file.h"

namespace muster::server {
namespace {

// Sends `message` with the first chunk in it, even if the file is empty, and then the rest.
template <typename Response>
absl::Status SendChunks(absl::string_view file, Response message, Exchange& call) {
  do {
    message.set_chunk(std::string(file.substr(0, limits::kPageBytes)));
    file.remove_prefix(message.chunk().size());
    RETURN_IF_ERROR(call.Write(message));
    message.Clear();
  } while (!file.empty());
  return absl::OkStatus();
}

absl::StatusOr<std::string> ExportedFile(const Session& session, const v1::ExportRequest& request) {
  const auto transcribe = [&](auto write) -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(const Transcript transcript, session.Transcribe());
    const int64_t head = std::ssize(transcript.entries);
    if (request.has_expected_head() && request.expected_head() != head) {
      return Refusal(absl::StatusCode::kAborted, "HEAD_MOVED",
                     absl::StrCat("the last entry is #", head, ", not #", request.expected_head()));
    }
    return write(transcript);
  };
  switch (request.format()) {
    case v1::EXPORT_FORMAT_ARCHIVE: {
      ASSIGN_OR_RETURN(const CampaignCopy copy, session.Copy(request));
      return WriteArchive(copy);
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

// `first` gets the fields of the first message, but for its chunk.
absl::StatusOr<CampaignCopy> ReceiveArchive(Exchange& call, v1::ImportRequest& first) {
  // The ledger and the store each hold an archive twice over while it is written.
  constexpr size_t kCopies = 4;
  std::string file;
  RETURN_IF_ERROR(call.ReadNext(first).status());
  file.swap(*first.mutable_chunk());
  for (v1::ImportRequest more; MayBeginArchive(file); file += more.chunk()) {
    RETURN_IF_ERROR(CheckFreeMemory(limits::kRequestMemoryBytes + kCopies * file.size()));
    ASSIGN_OR_RETURN(const bool came, call.ReadNext(more));
    if (!came) break;
    if (file.size() + more.chunk().size() > limits::kArchiveBytes) {
      return Invalid("TOO_LONG", "an archive is at most ", limits::kArchiveBytes >> 20, " MiB");
    }
  }
  return ReadArchive(file);
}

// A damaged campaign must not keep the others from being copied.
absl::Status AddToBackup(Stock stock, BackupWriter& writer, v1::BackupSummary& summary) {
  constexpr int kMostFaultsNamed = 100;
  for (const std::string& fault : stock.damage) {
    if (summary.damage_size() == kMostFaultsNamed) break;
    summary.add_damage(absl::StrCat(stock.write.campaign, ": ", fault));
  }
  if (stock.write.entries.empty()) return absl::OkStatus();
  summary.set_campaigns(summary.campaigns() + 1);
  summary.set_entries(summary.entries() + std::ssize(stock.write.entries));
  return writer.Add(std::move(stock.write));
}

}  // namespace

absl::Status SendAttachment(const Backend& backend, Exchange& call) {
  v1::GetAttachmentRequest request;
  RETURN_IF_ERROR(call.Read(request));
  ASSIGN_OR_RETURN(const Session session, backend.ledger.Open(call.token(), request.campaign()));
  ASSIGN_OR_RETURN(const AttachedFile file, session.GetAttachment(request));
  v1::GetAttachmentResponse first;
  *first.mutable_attachment() = file.attachment;
  return SendChunks(file.content, std::move(first), call);
}

absl::Status SendExport(const Backend& backend, Exchange& call) {
  v1::ExportRequest request;
  RETURN_IF_ERROR(call.Read(request));
  ASSIGN_OR_RETURN(const Session session, backend.ledger.Open(call.token(), request.campaign()));
  ASSIGN_OR_RETURN(Places::Place place, backend.door.large.Await());
  ASSIGN_OR_RETURN(const std::string file, ExportedFile(session, request));
  place.reset();
  if (request.validate_only()) return absl::OkStatus();
  return SendChunks(file, v1::ExportResponse(), call);
}

absl::Status SendBackup(const Ledger& ledger, const Hosting& hosting, const std::string& token,
                        Exchange& call) {
  RETURN_IF_ERROR(ledger.CheckOwner(token, "take a backup"));
  if (hosting.store == nullptr) return Refuse("NO_BACKUPS", "this server takes no backups");
  BackupWriter writer([&](std::string piece) {
    v1::BackupResponse response;
    response.set_sha256(Sha256(piece));
    response.set_chunk(std::move(piece));
    return call.Write(response);
  });
  v1::BackupResponse last;
  v1::BackupSummary& summary = *last.mutable_summary();
  Log(Level::kInfo, "backup_begun");
  RETURN_IF_ERROR(writer.Begin());
  RETURN_IF_ERROR(TakeStock(
      *hosting.store, [&](Stock stock) { return AddToBackup(std::move(stock), writer, summary); }));
  RETURN_IF_ERROR(writer.End());
  RETURN_IF_ERROR(call.Write(last));

  const bool sound = summary.damage().empty();
  if (sound && hosting.metrics != nullptr) hosting.metrics->BackedUp();
  Log(sound ? Level::kInfo : Level::kError, "backup_sent",
      {{"campaigns", summary.campaigns()},
       {"entries", summary.entries()},
       {"faults", summary.damage_size()}});
  return absl::OkStatus();
}

absl::Status ReceiveImport(const Backend& backend, Exchange& call) {
  // Before the upload, so that no one else can fill the server's memory.
  RETURN_IF_ERROR(backend.ledger.CheckOwner(call.token(), "import a campaign"));
  v1::ImportRequest request;
  ASSIGN_OR_RETURN(const CampaignCopy copy, ReceiveArchive(call, request));
  ASSIGN_OR_RETURN(const v1::ImportResponse response,
                   backend.ledger.Import(call.token(), request, copy));
  return call.WriteLast(response);
}

}  // namespace muster::server

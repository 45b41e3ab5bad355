// What programs write: archives, backups, blob files and the bodies of the gateway's requests. A
// changed archive or backup would only ever fail its checksums, so it is given right ones first.
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/big_endian.h"
#include "crypto/crypto.h"
#include "formats/archive.h"
#include "fuzz/readers/readers.h"
#include "muster/ledger.h"
#include "rules/rulebook.h"
#include "server/admin/backup_file.h"
#include "server/gateway/protocol.h"
#include "store/rocksdb/repair/blob_file.h"

namespace muster::fuzz {
namespace {

bool FeedArchive(const std::string& input) {
  const std::string body = input.substr(0, input.size() - std::min(input.size(), kHashBytes));
  const std::string file = body + Sha256(body);
  const absl::StatusOr<Archive> copy = ReadArchive(file);
  if (!Accepted(copy.status())) return false;
  const std::string written = Required(WriteArchive(*copy));
  constexpr size_t kMagicAndVersionBytes = 24;
  const bool is_current = file.starts_with(written.substr(0, kMagicAndVersionBytes));
  Require(!is_current || written == file, "an archive has one spelling");
  return Verify(*copy, rules::BuiltIn()).faults().empty();
}

std::vector<std::string> ArchiveSeeds() {
  return {Fixture("frozen/format-1/demo.muster"), Fixture("frozen/format-1/demo-conquest.muster")};
}

// After its first line, a backup is parts: each a size, that many bytes, and a link of the chain.
std::string Relinked(std::string file) {
  std::string link;
  for (size_t at = file.find('\n') + 1; at + kNumberBytes + kHashBytes <= file.size();) {
    const size_t size = FromBigEndian(file.substr(at, kNumberBytes)).value_or(0);
    at += kNumberBytes;
    if (size > file.size() - at - kHashBytes) break;
    link = Sha256(link.append(Sha256(file.substr(at, size))));
    file.replace(at + size, kHashBytes, link);
    at += size + kHashBytes;
  }
  return file;
}

bool FeedBackup(const std::string& input) {
  static const std::string path = absl::StrCat("/proc/self/fd/", memfd_create("backup", 0));
  std::ofstream(path, std::ios::binary) << Relinked(input);
  const auto visit = [](const Write& campaign) {
    Require(campaign.create.has_value(), "each campaign of a backup has its row");
    return absl::OkStatus();
  };
  return Accepted(server::ReadBackup(path, visit));
}

std::vector<std::string> BackupSeeds() {
  const Archive copy = Required(ReadArchive(ArchiveSeeds().front()));
  Write campaign{.campaign = "demo"};
  campaign.create.emplace().set_id("demo");
  for (int number = 1; number <= 3; ++number) {
    const std::string bytes = copy.entries[number - 1].ToString();
    campaign.entries.push_back({number, bytes, Sha256(bytes)});
  }
  campaign.blobs = {{BlobKind::kSeed, "", copy.seeds.front()}, {BlobKind::kAttachment, "", "map"}};
  campaign.tokens.emplace_back();
  campaign.drafts = "drafts";

  std::string file;
  server::BackupWriter writer([&](const std::string& piece) {
    file += piece;
    return absl::OkStatus();
  });
  Require(writer.Begin().ok() && writer.Add(campaign).ok() && writer.End().ok(),
          "a backup can be written");
  Require(Relinked(file) == file, "relinking leaves a sound backup as it is");
  return {file};
}

// The first line is "PATH CONTENT-TYPE TIMEOUT".
bool FeedGateway(const std::string& input) {
  namespace gateway = server::gateway;
  const auto [line, body] = SplitFirstLine(input);
  std::vector<std::string> words = absl::StrSplit(line, absl::MaxSplits(' ', 2));
  words.resize(3);
  gateway::HttpRequest request{.method = "POST",
                               .path = words[0],
                               .headers = {{"content-type", words[1]}, {"grpc-timeout", words[2]}},
                               .body = body};
  const auto method = gateway::MethodAt(request.path);
  const auto protocol = gateway::Protocol::Of(request);
  if (!Accepted(method.status()) || !protocol.has_value()) return false;
  const auto call = protocol->Read(**method, request);
  if (!Accepted(call.status())) return false;
  Require((*method)->client_streaming() || call->messages.size() == 1, "a call has one request");
  return true;
}

std::string Framed(const std::string& message) {
  return ToBigEndian(std::ssize(message)).substr(3) + message;
}

std::vector<std::string> GatewaySeeds() {
  const std::string json =
      R"({"campaign":"demo","submissions":[{"order":{"verb":"pass"},"dice":[4]}]})";
  v1::ImportRequest import;
  import.set_chunk("muster-archive");
  const std::string chunk = Framed(import.SerializeAsString());
  return {"/muster.v1.PlayService/Submit application/json\n" + json,
          "/muster.v1.PlayService/Submit application/grpc-web+json 10S\n" + Framed(json),
          "/muster.v1.LedgerService/Watch application/connect+json\n" + Framed(R"({"after":"3"})"),
          "/muster.v1.ArchiveService/Import application/connect+proto 5m\n" + chunk + chunk};
}

// The first line is a reference to the value of the key `a`, and the rest a blob file.
bool FeedBlobFile(const std::string& input) {
  const auto [line, content] = SplitFirstLine(input);
  std::istringstream bytes(content);
  store::BlobFile file(bytes);
  while (const auto record = file.Next()) {
    Require(content.find(record->key + record->value) != std::string::npos, "a record is there");
  }
  const auto reference = store::BlobReference::Parse(line);
  const auto value = reference.has_value() ? file.ValueAt(*reference, "a") : std::nullopt;
  if (!value.has_value()) return false;
  Require(content.find("a" + *value) != std::string::npos, "a value follows its key");
  return !file.damaged();
}

std::vector<std::string> BlobFileSeeds() {
  const std::string twelve_bytes_at_63 = {1, 9, 63, 12, 0};
  return {twelve_bytes_at_63 + "\n" + Fixture("fixtures/two-records.blob")};
}

}  // namespace

std::vector<Reader> ReadersOfOurFormats() {
  return {{"archive", FeedArchive, ArchiveSeeds},
          {"backup", FeedBackup, BackupSeeds},
          {"blob_file", FeedBlobFile, BlobFileSeeds},
          {"gateway", FeedGateway, GatewaySeeds}};
}

}  // namespace muster::fuzz

#include "bench/rig/musterd.h"

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "crypto/crypto.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::bench {

absl::StatusOr<std::unique_ptr<Musterd>> Musterd::Start(const std::filesystem::path& program,
                                                        const std::filesystem::path& scratch,
                                                        const Cluster* cluster, Limits limits) {
  std::unique_ptr<Musterd> server(new Musterd);
  server->program_ = std::filesystem::absolute(program);
  ASSIGN_OR_RETURN(server->scratch_, Scratch::In(scratch));
  if (limits == Limits::kLifted) {
    server->flags_ = {"--rate-limit", "0", "--watch-limit", "10000", "--log-quota", "1GiB"};
  }
  if (cluster != nullptr) {
    server->database_ = "muster_" + absl::BytesToHexString(RandomBytes(8));
    RETURN_IF_ERROR(cluster->Execute("postgres", "CREATE DATABASE " + server->database_));
    server->cluster_ = cluster;
    server->flags_.insert(server->flags_.end(), {"--store", cluster->UrlOf(server->database_)});
  }
  RETURN_IF_ERROR(server->Restart().status());
  return server;
}

absl::StatusOr<std::unique_ptr<Musterd>> Musterd::StartAnother() const {
  std::unique_ptr<Musterd> another(new Musterd);
  another->program_ = program_;
  another->flags_ = flags_;
  ASSIGN_OR_RETURN(another->scratch_, Scratch::In(scratch_->path()));
  RETURN_IF_ERROR(another->Restart().status());
  another->owner_token_ = owner_token_;
  return another;
}

Musterd::~Musterd() {
  channel_.reset();
  process_.reset();
  // If this fails, the database still goes with its cluster.
  if (cluster_ != nullptr) {
    cluster_->Execute("postgres", "DROP DATABASE " + database_ + " WITH (FORCE)").IgnoreError();
  }
}

absl::StatusOr<double> Musterd::Restart(Snapshots snapshots) {
  channel_.reset();
  process_.reset();
  if (snapshots == Snapshots::kDeleted)
    std::filesystem::remove_all(scratch_->path() / "data/cache");
  Launch launch{.words = {program_, "--data", "data", "--listen", "127.0.0.1:0", "--web", "off",
                          "--metrics", "off", "--backups", "off"},
                .folder = scratch_->path()};
  launch.words.insert(launch.words.end(), flags_.begin(), flags_.end());
  ASSIGN_OR_RETURN(process_, Child::Start(launch));
  const Stopwatch stopwatch;
  ASSIGN_OR_RETURN(address_, process_->Await("listening grpc="));
  const double seconds = stopwatch.Seconds();
  owner_token_ = TextOf(scratch_->path() / "data/owner.token");
  absl::StripAsciiWhitespace(&owner_token_);
  ASSIGN_OR_RETURN(channel_, Connect(address_));
  return seconds;
}

EncodedCall Musterd::CallOf(const std::string& method, const google::protobuf::Message& request,
                            const std::string& token) const {
  return {"/muster.v1." + method, token.empty() ? owner_token_ : token, request};
}

absl::StatusOr<int64_t> Musterd::HeadOf(const std::string& campaign) const {
  v1::GetHeadRequest request;
  request.set_campaign(campaign);
  ASSIGN_OR_RETURN(const auto reply, Ask<v1::GetHeadResponse>("LedgerService/GetHead", request));
  return reply.head().number();
}

absl::StatusOr<int64_t> Musterd::StoredBytes() const {
  if (cluster_ != nullptr) return cluster_->BytesOf(database_);
  int64_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(scratch_->path() / "data/store")) {
    std::error_code gone;  // A compaction may remove a file.
    if (const uintmax_t size = file.file_size(gone); !gone) bytes += static_cast<int64_t>(size);
  }
  return bytes;
}

}  // namespace muster::bench

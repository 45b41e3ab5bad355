#include "bench/rig/message_db.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <thread>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "crypto/crypto.h"

namespace muster::bench {
namespace {

// The name of its database, its schema and its role.
constexpr char kMessageStore[] = "message_store";

std::string JsonOfSize(size_t bytes) {
  std::string json = R"({"entry":")" + absl::WebSafeBase64Escape(RandomBytes(bytes));
  json.resize(bytes - 2);
  return json + R"("})";
}

// Each of pgbench's threads writes a file, with a line for each transaction.
Timing ReadTransactionLogs(const std::filesystem::path& folder) {
  Timing timing;
  int64_t first_start = std::numeric_limits<int64_t>::max();
  int64_t last_end = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    std::ifstream log(file.path());
    for (int64_t client = 0, number = 0, latency = 0, script = 0, second = 0, microsecond = 0;
         log >> client >> number >> latency >> script >> second >> microsecond;) {
      const int64_t end = second * 1'000'000 + microsecond;
      first_start = std::min(first_start, end - latency);
      last_end = std::max(last_end, end);
      timing.latencies.push_back(static_cast<double>(latency) / 1e6);
    }
  }
  timing.seconds = static_cast<double>(last_end - first_start) / 1e6;
  return timing;
}

}  // namespace

absl::StatusOr<MessageDb> MessageDb::Install(const Cluster& cluster,
                                             const std::filesystem::path& package) {
  const std::filesystem::path script = std::filesystem::absolute(package) / "database/install.sh";
  if (!std::filesystem::exists(script)) {
    return absl::NotFoundError("Message DB is not in " + package.string() +
                               "; tools/bench/run installs it");
  }
  RETURN_IF_ERROR(cluster.Run({"/bin/bash", script}).status());
  return MessageDb(cluster);
}

absl::StatusOr<Timing> MessageDb::Append(const AppendLoad& load) const {
  RETURN_IF_ERROR(cluster_->Execute(kMessageStore, "TRUNCATE message_store.messages"));
  const std::string script = absl::StrCat(
      "SELECT write_message(gen_random_uuid()::varchar, 'campaign' || :client_id || '-log', "
      "'Played', CAST(:payload AS jsonb))",
      load.batch > 1 ? absl::StrCat(" FROM generate_series(1, ", load.batch, ")") : "", ";\n");
  ASSIGN_OR_RETURN(Timing timing, Pgbench(script, "payload=" + JsonOfSize(load.entry_bytes),
                                          load.clients, load.calls));
  ASSIGN_OR_RETURN(timing.counted,
                   cluster_->Number(kMessageStore, "SELECT count(*) FROM message_store.messages"));
  RETURN_IF_ERROR(CheckCount("messages in Message DB", timing.counted, load.entries()));
  // So that it is not still tidying up while something else is timed.
  RETURN_IF_ERROR(cluster_->Execute(kMessageStore, "VACUUM ANALYZE message_store.messages"));
  RETURN_IF_ERROR(cluster_->Execute(kMessageStore, "CHECKPOINT"));
  return timing;
}

absl::StatusOr<Timing> MessageDb::Read(int64_t entries) const {
  constexpr int64_t kPage = 1'000;
  const std::string script =
      absl::StrCat("SELECT * FROM get_stream_messages('campaign0-log', :position, ", kPage,
                   ");\n\\set position :position + ", kPage, "\n");
  ASSIGN_OR_RETURN(Timing timing, Pgbench(script, "position=0", 1, (entries + kPage - 1) / kPage));
  ASSIGN_OR_RETURN(timing.counted,
                   cluster_->Number(kMessageStore,
                                    "SET search_path = message_store; SELECT count(*) FROM "
                                    "get_stream_messages('campaign0-log', 0, -1)"));
  RETURN_IF_ERROR(CheckCount("messages in the stream", timing.counted, entries));
  return timing;
}

absl::StatusOr<int64_t> MessageDb::Bytes() const { return cluster_->BytesOf(kMessageStore); }

absl::StatusOr<Timing> MessageDb::Pgbench(const std::string& script, const std::string& variable,
                                          int clients, int64_t calls) const {
  ASSIGN_OR_RETURN(const auto logs, Scratch::In(cluster_->folder()));
  const std::filesystem::path file = cluster_->folder() / "script.sql";
  std::ofstream(file) << script;
  const int threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, clients);
  RETURN_IF_ERROR(
      cluster_
          ->Run({"pgbench", "--no-vacuum", "--protocol=prepared", "--file", file, "--define",
                 variable, absl::StrCat("--client=", clients), absl::StrCat("--jobs=", threads),
                 absl::StrCat("--transactions=", calls), "--log", "--log-prefix",
                 logs->path() / "log", "--username", kMessageStore, kMessageStore})
          .status());
  Timing timing = ReadTransactionLogs(logs->path());
  RETURN_IF_ERROR(CheckCount("transactions", std::ssize(timing.latencies), clients * calls));
  return timing;
}

}  // namespace muster::bench

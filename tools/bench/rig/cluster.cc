#include "bench/rig/cluster.h"

#include <pwd.h>
#include <unistd.h>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"

namespace muster::bench {
namespace {

// PostgreSQL refuses to run as root, so root hands the folder to `nobody`.
absl::StatusOr<std::optional<User>> UserToRunAs(const std::filesystem::path& folder) {
  if (geteuid() != 0) return std::optional<User>();
  const passwd* nobody = getpwnam("nobody");
  if (nobody == nullptr || chown(folder.c_str(), nobody->pw_uid, nobody->pw_gid) != 0) {
    return absl::UnavailableError("cannot give " + folder.string() + " to the user nobody");
  }
  return std::optional<User>({nobody->pw_uid, nobody->pw_gid});
}

}  // namespace

absl::StatusOr<std::unique_ptr<Cluster>> Cluster::Start(const std::filesystem::path& programs,
                                                        const std::filesystem::path& scratch,
                                                        int clients) {
  std::unique_ptr<Cluster> cluster(new Cluster);
  cluster->programs_ = std::filesystem::absolute(programs);
  ASSIGN_OR_RETURN(cluster->scratch_, Scratch::In(scratch));
  const std::string data = cluster->folder() / "data";

  Launch init = cluster->LaunchOf({"initdb", "--pgdata", data, "--username=postgres",
                                   "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"});
  ASSIGN_OR_RETURN(init.user, UserToRunAs(cluster->folder()));
  RETURN_IF_ERROR(Child::Run(init).status());

  Launch serve = cluster->LaunchOf({"postgres", "-D", data, "-k", cluster->folder(), "-c",
                                    "listen_addresses=", "-c",
                                    absl::StrCat("max_connections=", clients + 100)});
  serve.user = init.user;
  serve.stop_signal = SIGINT;  // It does not wait for its clients to leave.
  ASSIGN_OR_RETURN(cluster->server_, Child::Start(serve));
  RETURN_IF_ERROR(cluster->server_->Await("ready to accept connections").status());
  return cluster;
}

std::string Cluster::UrlOf(const std::string& database) const {
  return absl::StrCat("postgresql:///", database, "?user=postgres&host=", folder().string());
}

// None of the caller's PG variables gets through, so a client can reach no other cluster.
Launch Cluster::LaunchOf(std::vector<std::string> words) const {
  words.front() = programs_ / words.front();
  return {.words = std::move(words),
          .environment = {"PATH=" + programs_.string() + ":/usr/bin:/bin",
                          "PGHOST=" + folder().string(), "PGUSER=postgres", "PSQLRC=/dev/null",
                          "PGOPTIONS=-c client_min_messages=warning"},
          .folder = folder()};
}

absl::StatusOr<std::string> Cluster::Run(std::vector<std::string> words) const {
  return Child::Run(LaunchOf(std::move(words)));
}

absl::Status Cluster::Execute(const std::string& database, const std::string& sql) const {
  return Run({"psql", "--command", sql, database}).status();
}

absl::StatusOr<int64_t> Cluster::Number(const std::string& database,
                                        const std::string& query) const {
  ASSIGN_OR_RETURN(const std::string printed, Run({"psql", "-qAt", "--command", query, database}));
  if (int64_t number = 0; absl::SimpleAtoi(printed, &number)) return number;
  return absl::InternalError(absl::StrCat("`", query, "` gave no number: ", printed));
}

absl::StatusOr<int64_t> Cluster::BytesOf(const std::string& database) const {
  return Number(database, "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables");
}

}  // namespace muster::bench

// A PostgreSQL cluster that lasts as long as one test. It listens on a socket in its own
// folder. Use it from the main thread.
#pragma once

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "support/scratch_folder.h"

namespace muster {

// A step that fails throws, and so ends the test.
class ScratchPostgres {
 public:
  static constexpr char kPassword[] = "open-sesame";

  ScratchPostgres() {
    Prepare();
    Overwrite(folder_ / "password", kPassword);
    std::filesystem::permissions(folder_ / "password", std::filesystem::perms::others_read,
                                 std::filesystem::perm_options::add);
    Run({"initdb", "--pgdata=data", "--username=muster", "--pwfile=password",
         "--auth=scram-sha-256", "--no-sync", "--no-locale", "--encoding=UTF8", "--wal-segsize=1"});
    Start();
  }

  // A standby, without which `primary` then acknowledges nothing.
  explicit ScratchPostgres(ScratchPostgres* primary) {
    Prepare();
    Run({"pg_basebackup", "--pgdata=data", "--dbname=" + primary->Url(), "--write-recovery-conf",
         "--checkpoint=fast", "--no-sync"});
    Start();
    primary->Set("synchronous_standby_names", "*");
    primary->AwaitAnswer("SELECT sync_state FROM pg_stat_replication", "sync");
  }

  ScratchPostgres(const ScratchPostgres&) = delete;
  ScratchPostgres& operator=(const ScratchPostgres&) = delete;
  ~ScratchPostgres() { Crash(); }

  std::string Url(const std::string& database = "postgres") const {
    return UrlOf(Host(), database);
  }
  // Names this cluster and then `other`.
  std::string UrlWith(const ScratchPostgres& other) const {
    return UrlOf(Host() + "," + other.Host(), "postgres");
  }

  void Start() {
    server_ = Spawn({"postgres", "-D", "data", "-k", Host(), "-p", port_,
                     "--listen_addresses=" + tcp_host_, "--shared_buffers=16MB"},
                    "server.log");
    AwaitAnswer("SELECT 1", "1");
  }

  // Every process quits at once, with no checkpoint and no word to a standby.
  void Crash() {
    if (server_ <= 0) return;
    kill(server_, SIGQUIT);
    waitpid(std::exchange(server_, -1), nullptr, 0);
  }

  // From now on it also listens on loopback, for TLS alone.
  void ServeTls(int port, const std::string& certificate, const std::string& key) {
    for (const auto& [name, pem] : {std::pair("server.crt", certificate), {"server.key", key}}) {
      const std::filesystem::path file = folder_ / "data" / name;
      Overwrite(file, pem);
      permissions(file, std::filesystem::perms::owner_read);
      if (user_ != 0 && chown(file.c_str(), user_, group_) != 0) throw std::runtime_error(name);
    }
    Overwrite(folder_ / "data/pg_hba.conf",
              "local all all scram-sha-256\nhostssl all all 127.0.0.1/32 scram-sha-256\n");
    Sql("ALTER SYSTEM SET ssl = on");
    Crash();
    port_ = std::to_string(port);
    tcp_host_ = "127.0.0.1";
    Start();
  }

  // As PgBouncer's settings name a database.
  std::string Keywords() const {
    return absl::StrCat("host=", Host(), " port=", port_,
                        " dbname=postgres user=muster password=", kPassword);
  }

  void Promote() { Sql("SELECT pg_promote()"); }

  void Set(const std::string& setting, const std::string& value) {
    Sql(absl::StrCat("ALTER SYSTEM SET ", setting, " = '", value, "'"));
    Sql("SELECT pg_reload_conf()");
    AwaitAnswer("SHOW " + setting, value);
  }

  // What psql prints.
  std::string Sql(const std::string& sql) { return Run(Psql(sql)); }

  void AwaitAnswer(const std::string& sql, const std::string& answer) {
    for (int tries = 0; !Succeeds(Psql(sql)) || Output() != answer; ++tries) {
      if (tries == 300)
        throw std::runtime_error(sql + ": " + Output() + ContentOf(folder_ / "server.log"));
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  }

 private:
  std::string UrlOf(const std::string& hosts, const std::string& database) const {
    return absl::StrCat("postgresql://muster:", kPassword, "@/", database, "?port=", port_,
                        "&host=", hosts);
  }

  // Debian keeps the server's programs off the path.
  static std::filesystem::path PathOf(const std::string& program) {
    std::filesystem::path newest;
    for (const auto& version : std::filesystem::directory_iterator("/usr/lib/postgresql")) {
      if (exists(version.path() / "bin/postgres")) newest = std::max(newest, version.path());
    }
    return newest / "bin" / program;
  }

  std::string Host() const { return (folder_ / "").parent_path(); }
  std::string Output() const {
    return std::string(absl::StripAsciiWhitespace(ContentOf(folder_ / "output")));
  }
  std::vector<std::string> Psql(const std::string& sql) const {
    return {"psql", "--no-psqlrc", "--no-align", "--tuples-only", "--command=" + sql, Url()};
  }

  void Prepare() {
    // Either would send this process's own connections to some other database.
    for (const char* variable : {"PGHOSTADDR", "PGSERVICE"}) unsetenv(variable);
    if (geteuid() != 0) return;
    // PostgreSQL refuses to run as root.
    const passwd* nobody = getpwnam("nobody");
    if (nobody == nullptr || chown(Host().c_str(), nobody->pw_uid, nobody->pw_gid) != 0) {
      throw std::runtime_error("cannot hand a folder to the user nobody");
    }
    user_ = nobody->pw_uid;
    group_ = nobody->pw_gid;
  }

  pid_t Spawn(std::vector<std::string> words, const char* log) const {
    words[0] = PathOf(words[0]);
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const std::string folder = Host();
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot start " + words[0]);
    if (child > 0) return child;
    const bool dropped =
        user_ == 0 || (setgroups(0, nullptr) == 0 && setgid(group_) == 0 && setuid(user_) == 0);
    if (dropped && chdir(folder.c_str()) == 0) {
      prctl(PR_SET_PDEATHSIG, SIGQUIT);  // Even a test that crashes leaves no server behind.
      dup2(open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR), STDOUT_FILENO);
      dup2(STDOUT_FILENO, STDERR_FILENO);
      execve(arguments[0], arguments.data(), &arguments.back());  // With no environment.
    }
    _exit(127);
  }

  bool Succeeds(const std::vector<std::string>& words) const {
    int status = 1;
    waitpid(Spawn(words, "output"), &status, 0);
    return status == 0;
  }

  std::string Run(const std::vector<std::string>& words) const {
    if (!Succeeds(words)) throw std::runtime_error(words[0] + " failed: " + Output());
    return Output();
  }

  ScratchFolder folder_;
  std::string port_ = "7469";  // With no host, it is only a part of the socket's name.
  std::string tcp_host_;
  uid_t user_ = 0;  // To change to, if not 0.
  gid_t group_ = 0;
  pid_t server_ = -1;
};

}  // namespace muster

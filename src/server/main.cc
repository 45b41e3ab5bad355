// musterd: the server, and what is done to its files while it is not running.
#include <sys/stat.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <exception>
#include <iostream>
#include <map>
#include <span>
#include <sstream>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/synchronization/mutex.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "server/admin/data_folder.h"
#include "server/admin/ownership.h"
#include "server/admin/repair.h"
#include "server/admin/restore.h"
#include "server/admin/verify.h"
#include "server/limits/traffic_limits.h"
#include "server/rules_check/standalone.h"
#include "server/serve.h"
#include "text/english.h"

// jemalloc reads this. By default it gives memory back only while the program is busy, and
// scatters it over four arenas for each core.
extern "C" const char* malloc_conf;
const char* malloc_conf =
    "background_thread:true,max_background_threads:1,dirty_decay_ms:1000,narenas:2";

namespace {

namespace server = muster::server;

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

int ReportOutcome(const absl::Status& status) {
  if (status.ok()) return 0;
  const muster::v1::Refusal refusal = muster::DetailOf(status);
  std::cerr << "musterd: " << refusal.sentence() << "\n";
  if (!refusal.hint().empty()) std::cerr << "Try: " << refusal.hint() << "\n";
  return refusal.reason() == "BAD_ADDRESS" ? kBadUsage : kFailed;
}

// With no one to ask, the answer is no.
bool AgreesToRepair() {
  if (isatty(STDIN_FILENO) == 0) return false;
  std::cout << "Repair it, and keep the damaged store beside it? [y/N] " << std::flush;
  std::string answer;
  std::getline(std::cin, answer);
  answer = absl::AsciiStrToLower(absl::StripAsciiWhitespace(answer));
  return answer == "y" || answer == "yes";
}

// A mistyped command line is quoted back, and a URL in it may hold a password.
int ReportUsage(const CLI::App& app, const CLI::ParseError& error, std::span<char*> arguments) {
  std::ostringstream errors;
  const int code = app.exit(error, std::cout, errors);
  std::string text = errors.str();
  for (const absl::string_view argument : arguments) {
    if (const size_t scheme_end = argument.find("://"); scheme_end != absl::string_view::npos) {
      absl::StrReplaceAll({{argument.substr(scheme_end), "://..."}}, &text);
    }
  }
  std::cerr << text;
  return code == 0 ? 0 : kBadUsage;
}

CLI::Option* DeclareStore(CLI::App& app, std::string& url, const std::string& help) {
  // An unset shell variable must not quietly choose the other store.
  const auto given = [](const std::string& text) { return text.empty() ? "it is empty" : ""; };
  return app.add_option("--store", url, help)->type_name("URL")->check(given);
}

void DeclareSize(CLI::App& app, const std::string& name, size_t& bytes, size_t least,
                 const std::string& help) {
  constexpr size_t kMost = size_t{1} << 40;
  const auto in_range = [least](const std::string& digits) {
    size_t given = 0;
    if (absl::SimpleAtoi(digits, &given) && given >= least && given <= kMost) return std::string();
    return "it takes a size from " + muster::InBinaryUnits(least) + " to 1 TiB, such as 512MiB";
  };
  app.add_option(name, bytes, help)
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""))
      ->check(in_range)
      ->type_name("SIZE")
      ->default_str(absl::StrCat(bytes >> 20, "MiB"));
}

void DeclareServing(CLI::App& app, server::ServeFlags& flags) {
  app.add_option("--data", flags.data, "The folder for its store and the owner's token")
      ->type_name("DIR");
  DeclareStore(app, flags.store, "Keep campaigns in PostgreSQL, which many servers can share");
  app.add_option("--listen", flags.listen, "Where to serve gRPC; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  app.add_option("--web", flags.web, "Where to serve browsers, Connect and gRPC-Web; or `off`")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  CLI::Option* certificate =
      app.add_option("--tls-cert", flags.tls_certificate, "Serve TLS with this PEM certificate");
  CLI::Option* key = app.add_option("--tls-key", flags.tls_key, "The certificate's private key");
  certificate->check(CLI::ExistingFile)->needs(key);
  key->check(CLI::ExistingFile)->needs(certificate);
  app.add_flag("--tls-self-signed", flags.tls_self_signed,
               "Serve TLS with a certificate of its own, which links pin")
      ->excludes(certificate);
  app.add_flag("--allow-plaintext", flags.allow_plaintext,
               "Let tokens cross a network without TLS");
  app.add_option("--public-url", flags.public_url, "Where players reach it, for invitations")
      ->type_name("URL");
  app.add_option("--proxy", flags.proxies,
                 "Believe X-Forwarded-For from this address; may be repeated")
      ->type_name("IP")
      ->allow_extra_args(false);
  app.add_option("--allow-webhook", flags.allowed_webhooks,
                 "Let webhooks go to this private or plain HTTP host; may be repeated")
      ->type_name("URL")
      ->allow_extra_args(false);
  app.add_option("--backups", flags.backups,
                 "The folder for daily backups, if not DIR/backups; or `off`")
      ->type_name("DIR");
  app.add_option("--keep-backups", flags.backups_kept, "How many daily backups to keep")
      ->check(CLI::Range(1, 1'000))
      ->capture_default_str();
  app.add_option("--metrics", flags.metrics, "Where to serve Prometheus metrics, in plain HTTP")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  static const std::map<std::string, server::Level> levels = {{"debug", server::Level::kDebug},
                                                              {"info", server::Level::kInfo},
                                                              {"warning", server::Level::kWarning},
                                                              {"error", server::Level::kError}};
  app.add_option_function<std::string>(
         "--log-level", [&flags](const std::string& name) { flags.log_level = levels.at(name); },
         "The least that is logged; `debug` adds a line for each call")
      ->check(CLI::IsMember(levels))
      ->default_str("info");
  app.add_option("--rate-limit", flags.rate_limit, "Calls a second for each token; 0 for no limit")
      ->check(CLI::Range(0, 1'000'000))
      ->capture_default_str();
  app.add_option("--watch-limit", flags.watches_for_a_token, "Open watchers for each token")
      ->check(CLI::Range(1, muster::limits::kWatches))
      ->capture_default_str();
  app.add_option("--loaded-campaigns", flags.loaded_campaigns,
                 "Campaigns kept in memory; beyond this, the idlest are dropped")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  DeclareSize(app, "--memory", flags.memory_bytes, /*least=*/muster::limits::kMemoryBytes / 4,
              "The memory that the server keeps within");
  DeclareSize(app, "--log-quota", flags.log_quota, /*least=*/muster::limits::kPageBytes,
              "How large one campaign's log may grow");
  app.add_option("--clock-file", flags.clock_file, "For tests: read the time from this file")
      ->type_name("FILE");
}

absl::Status NewOwnerToken(const server::ServeFlags& flags) {
  RETURN_IF_ERROR(server::ReplaceOwnerToken(flags.data, flags.store));
  std::cout << "The owner's new token is in " << server::OwnerTokenFileIn(flags.data).string()
            << ".\n";
  return absl::OkStatus();
}

absl::Status RepairIfAgreed(const server::ServeFlags& flags, bool yes) {
  if (!flags.store.empty()) {
    return muster::Refuse("NO_REPAIR", "repair mends a data folder, and not PostgreSQL")
        .TryTyping("PostgreSQL's own recovery, or musterd restore into a new database");
  }
  return server::Repair(flags.data, [&] { return yes || AgreesToRepair(); }, std::cout);
}

// Whether or not `command` succeeds, what root leaves in another user's folder becomes theirs.
int RunOnData(const std::string& folder, absl::FunctionRef<absl::Status()> command) {
  if (const int code = ReportOutcome(server::CheckAccessToData(folder)); code != 0) return code;
  const auto owner = geteuid() == 0 ? server::ServiceUserOf(folder) : std::nullopt;
  const int code = ReportOutcome(command());
  return std::max(code, owner.has_value() ? ReportOutcome(server::GiveDataTo(*owner, folder)) : 0);
}

int Run(int argc, char** argv) {
  CLI::App app("The Muster server, which keeps the ledgers of wargame campaigns.", "musterd");
  app.set_version_flag("--version", "musterd " MUSTER_VERSION);
  app.require_subcommand(0, 1);
  server::ServeFlags flags;
  DeclareServing(app, flags);

  std::string file;
  CLI::App* verify = app.add_subcommand(
      "verify", "Check an archive or a backup offline: its chain, books, dice and replay");
  verify->add_option("ARCHIVE", file, "From `muster export --format archive` or `muster backup`")
      ->required();

  CLI::App* restore = app.add_subcommand("restore", "Make a new data folder from a backup");
  restore->add_option("BACKUP", file, "A file from `muster backup`, or its folder for the fullest")
      ->required();
  restore->add_option("--data", flags.data, "The folder to make")->type_name("DIR")->required();
  DeclareStore(*restore, flags.store, "Restore into this PostgreSQL database, which must be empty");

  CLI::App* record = app.add_subcommand(
      "record-restore", "Make safe a data folder or database that was put back by other means");
  record->add_option("--data", flags.data, "The data folder")->type_name("DIR")->required();
  DeclareStore(*record, flags.store, "The database, if the campaigns are in PostgreSQL");

  CLI::App* renew = app.add_subcommand(
      "new-owner-token", "Replace the owner's token on every server of a PostgreSQL database");
  renew->add_option("--data", flags.data, "The folder for owner.token")
      ->type_name("DIR")
      ->required();
  DeclareStore(*renew, flags.store, "The database")->required();

  bool yes = false;
  CLI::App* repair =
      app.add_subcommand("repair", "Say what is damaged in a store, and offer to keep the rest");
  repair->add_option("--data", flags.data, "The data folder")->type_name("DIR")->required();
  repair->add_flag("--yes", yes, "Do not ask first");
  DeclareStore(*repair, flags.store, "")->group("");  // Hidden, and there to be refused below.

  // Hidden, since only `muster rules check` can talk to it.
  CLI::App* check = app.add_subcommand("check-rules", "Answer `muster rules check`")->group("");

  try {
    app.parse(argc, argv);
    if (!verify->parsed() && !check->parsed() && flags.data.empty())
      throw CLI::RequiredError("--data");
    if (absl::StrContains(flags.data, "://")) {
      throw CLI::ValidationError("--data", "it takes a folder; a database goes in --store");
    }
    if (absl::StrContains(file, "://")) {
      throw CLI::ValidationError("the file is a URL; a database goes in --store");
    }
  } catch (const CLI::ParseError& error) {
    return ReportUsage(app, error, std::span(argv, argc));
  }
  if (check->parsed())
    return server::rules_check::AnswerCheck(STDIN_FILENO, std::cout) ? 0 : kFailed;
  if (verify->parsed()) return ReportOutcome(server::VerifyFile(file, std::cout));
  return RunOnData(flags.data, [&] {
    if (restore->parsed()) return server::Restore(file, flags.data, flags.store, std::cout);
    if (record->parsed()) return server::RecordRestore(flags.data, flags.store, std::cout);
    if (renew->parsed()) return NewOwnerToken(flags);
    if (repair->parsed()) return RepairIfAgreed(flags, yes);
    return server::Serve(flags, server::gateway::BuiltInFiles(), std::cout);
  });
}

}  // namespace

int main(int argc, char** argv) {
  // Only this user may read what it writes, which RocksDB would leave open to all.
  umask(umask(0) | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH);
  std::signal(SIGXFSZ, SIG_IGN);  // So that only the write that passes `ulimit -f` fails.
  // Debian's Abseil would otherwise keep a graph of every lock that gRPC takes.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  try {
    return Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "musterd: " << error.what() << "\n";
    return kFailed;
  }
}

#include "server/commands.h"

#include <grpc/support/log.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "base/names.h"
#include "base/status.h"
#include "base/words.h"
#include "formats/archive.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "rules/rulebook.h"
#include "server/data_folder.h"
#include "server/files.h"
#include "server/server.h"

namespace muster::server {
namespace {

void LogToStandardError() {
  spdlog::set_default_logger(spdlog::stderr_logger_mt("musterd"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l: %v", spdlog::pattern_time_type::utc);
  gpr_set_log_function([](gpr_log_func_args* line) { spdlog::warn("gRPC: {}", line->message); });
}

// Threads inherit the mask, so these signals then come only to `sigwait`.
sigset_t HoldStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

absl::StatusOr<Endpoint> EndpointOf(const ServeFlags& flags) {
  constexpr size_t kPemBytes = size_t{1} << 20;
  ASSIGN_OR_RETURN(Endpoint endpoint, ParseEndpoint(flags.listen));
  if (flags.tls_certificate.empty()) return endpoint;
  TlsIdentity& identity = endpoint.tls.emplace();
  ASSIGN_OR_RETURN(identity.certificate, ReadFile(flags.tls_certificate, kPemBytes));
  ASSIGN_OR_RETURN(identity.key, ReadFile(flags.tls_key, kPemBytes));
  return endpoint;
}

void Announce(const Server& server, std::ostream& out) {
  const Endpoint* web = server.web_endpoint();
  for (const Endpoint* endpoint : {&server.endpoint(), web}) {
    if (endpoint == nullptr || !endpoint->IsExposed()) continue;
    spdlog::warn(
        "serving {} without TLS: anyone on the network can read tokens and secrets; "
        "try --tls-cert and --tls-key",
        endpoint->Address());
  }
  out << "listening grpc=" << server.endpoint().Address();
  if (web != nullptr) out << (web->tls ? " web=https://" : " web=http://") << web->Address();
  out << "\n" << std::flush;
}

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

}  // namespace

absl::Status Serve(const ServeFlags& flags, std::span<const gateway::File> web_files,
                   std::ostream& out) {
  const sigset_t stop_signals = HoldStopSignals();
  std::signal(SIGPIPE, SIG_IGN);  // A log that nobody reads any more is no reason to stop.
  LogToStandardError();

  ASSIGN_OR_RETURN(const Endpoint endpoint, EndpointOf(flags));
  std::optional<gateway::Options> web;
  if (flags.web != "off") {
    ASSIGN_OR_RETURN(web.emplace().endpoint, ParseEndpoint(flags.web));
    web->endpoint.tls = endpoint.tls;
    web->files = web_files;
  }
  ASSIGN_OR_RETURN(const DataFolder data, OpenDataFolder(flags.data));
  const Ledger ledger(*data.store, rules::BuiltIn(), {.owner_token = data.owner_token});
  ASSIGN_OR_RETURN(const auto server, Server::Start(ledger, rules::BuiltIn(), endpoint, web));
  Announce(*server, out);

  int signal = 0;
  sigwait(&stop_signals, &signal);
  spdlog::info("stopping on {}", signal == SIGINT ? "SIGINT" : "SIGTERM");
  return absl::OkStatus();
}

absl::Status VerifyArchive(const std::string& path, std::ostream& out) {
  ASSIGN_OR_RETURN(const std::string file, ReadFile(path, limits::kArchiveBytes));
  ASSIGN_OR_RETURN(const CampaignCopy copy, ReadArchive(file));
  const v1::AuditReport report = Verify(copy, rules::BuiltIn());
  PrintReport(report, out);
  if (!report.faults().empty()) {
    return Refuse("AUDIT_FAILED", "the archive has ", Count(report.faults_size(), "fault"));
  }
  out << Quoted(copy.name) << " is sound: " << Count(report.head().number(), "entry", "entries")
      << ", fingerprint " << absl::BytesToHexString(report.head().hash()) << "\n";
  return absl::OkStatus();
}

}  // namespace muster::server

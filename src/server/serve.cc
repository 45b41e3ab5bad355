#include "server/serve.h"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "base/status.h"
#include "io/files.h"
#include "rules/rulebook.h"
#include "server/admin/data_folder.h"
#include "server/clock_file.h"
#include "server/limits/request_limits.h"
#include "server/server.h"
#include "server/telemetry/metrics.h"
#include "store/snapshots/snapshot_folder.h"

namespace muster::server {
namespace {

// Each connection takes a descriptor, and the store must not run out of them.
void AllowAllDescriptors() {
  rlimit descriptors{};
  if (getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return;
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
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

// Nothing for an address that is "off".
absl::StatusOr<std::optional<gateway::GatewayOptions>> PortAt(const std::string& address) {
  std::optional<gateway::GatewayOptions> port;
  if (address == "off") return port;
  ASSIGN_OR_RETURN(port.emplace().endpoint, ParseEndpoint(address));
  return port;
}

absl::StatusOr<LedgerOptions> LedgerOptionsOf(const ServeFlags& flags,
                                              const ServerOptions& server) {
  LedgerOptions options{.loaded_campaigns = flags.loaded_campaigns,
                        .loaded_bytes = server.ShareOfMemory(limits::kLoadedBytes),
                        .write_bytes = server.ShareOfMemory(limits::kWriteBytes),
                        .log_quota = flags.log_quota};
  if (flags.clock_file.empty()) return options;
  ASSIGN_OR_RETURN(options.clock, ClockFromFile(flags.clock_file));
  LogEvent(Level::kWarning, "test_clock",
           {{"message", "entries and deadlines take their time from " + flags.clock_file}});
  return options;
}

void PrintReadyLine(const Server& server, const gateway::Gateway* metrics, std::ostream& out) {
  const Endpoint* web = server.web_endpoint();
  for (const Endpoint* endpoint : {&server.endpoint(), web}) {
    if (endpoint == nullptr || !endpoint->IsExposed()) continue;
    LogEvent(Level::kWarning, "no_tls",
             {{"address", endpoint->Address()},
              {"message",
               "anyone on the network can read tokens and secrets; try --tls-cert and --tls-key"}});
  }
  LogEvent(
      Level::kInfo, "started",
      {{"grpc", server.endpoint().Address()}, {"web", web == nullptr ? "off" : web->Address()}});
  out << "listening grpc=" << server.endpoint().Address();
  if (web != nullptr) out << (web->tls ? " web=https://" : " web=http://") << web->Address();
  if (metrics != nullptr) out << " metrics=http://" << metrics->endpoint().Address() << "/metrics";
  out << "\n" << std::flush;
}

}  // namespace

absl::Status Serve(const ServeFlags& flags, std::span<const gateway::StaticFile> web_files,
                   std::ostream& out) {
  const sigset_t stop_signals = HoldStopSignals();
  std::signal(SIGPIPE, SIG_IGN);  // A log that nobody reads any more is no reason to stop.
  StartLog(flags.log_level);
  AllowAllDescriptors();

  ASSIGN_OR_RETURN(const Endpoint endpoint, EndpointOf(flags));
  ASSIGN_OR_RETURN(auto web, PortAt(flags.web));
  ASSIGN_OR_RETURN(auto metrics_port, PortAt(flags.metrics));
  if (web.has_value()) {
    web->endpoint.tls = endpoint.tls;
    web->files = web_files;
  }

  Metrics metrics(flags.data);
  ServerOptions options{.temporary_folder = flags.data,
                        .calls_a_second = flags.rate_limit,
                        .memory_bytes = flags.memory_bytes};
  options.buffer_bytes =
      std::max(options.ShareOfMemory(limits::kGrpcBufferBytes), limits::kArrivingBytes);
  ASSIGN_OR_RETURN(LedgerOptions ledger_options, LedgerOptionsOf(flags, options));
  options.watches.for_a_token = flags.watches_for_a_token;
  ASSIGN_OR_RETURN(DataFolder data, flags.store.empty()
                                        ? OpenDataFolder(flags.data)
                                        : OpenWithDatabase(flags.data, flags.store));
  std::unique_ptr<gateway::Gateway> metrics_server;
  if (metrics_port.has_value()) {
    options.metrics = &metrics;
    data.store = metrics.Metered(std::move(data.store));
    metrics_port->metrics = [&] { return metrics.Text(); };
    ASSIGN_OR_RETURN(metrics_server, gateway::Gateway::Start(nullptr, *metrics_port));
  }
  options.store = data.store.get();
  SnapshotFolder snapshots(CacheIn(flags.data));
  snapshots.RemoveStrays(*data.store);
  ledger_options.owner_token = data.owner_token;
  ledger_options.snapshots = &snapshots;
  const Ledger ledger(*data.store, rules::BuiltIn(), std::move(ledger_options));
  ASSIGN_OR_RETURN(auto server, Server::Start(ledger, rules::BuiltIn(), endpoint, web, options));
  PrintReadyLine(*server, metrics_server.get(), out);

  int signal = 0;
  sigwait(&stop_signals, &signal);
  LogEvent(Level::kInfo, "stopping", {{"signal", signal == SIGINT ? "SIGINT" : "SIGTERM"}});
  server.reset();
  ledger.SaveSnapshots();
  return absl::OkStatus();
}

}  // namespace muster::server

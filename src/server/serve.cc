#include "server/serve.h"

#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "base/periodic_thread.h"
#include "base/status.h"
#include "crypto/pem.h"
#include "rules/rulebook.h"
#include "server/addresses.h"
#include "server/admin/daily_backups.h"
#include "server/admin/data_folder.h"
#include "server/clock_file.h"
#include "server/limits/request_limits.h"
#include "server/notifications/notifier.h"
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
sigset_t HoldSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

absl::StatusOr<ServerOptions> ServerOptionsOf(const ServeFlags& flags, const Addresses& addresses) {
  ServerOptions options{.public_url = addresses.public_url,
                        .temporary_folder = flags.data,
                        .calls_a_second = flags.rate_limit,
                        .memory_bytes = flags.memory_bytes};
  options.buffer_bytes =
      std::max(options.ShareOfMemory(limits::kGrpcBufferBytes), limits::kArrivingBytes);
  options.watches.for_a_token = flags.watches_for_a_token;
  for (const std::string& proxy : flags.proxies) RETURN_IF_ERROR(options.proxies.Add(proxy));
  for (const std::string& origin : flags.allowed_webhooks)
    RETURN_IF_ERROR(options.webhook_policy.Allow(origin));
  return options;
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

void PrintReadyLine(const Server& server, const gateway::Gateway* metrics, const std::string& pin,
                    std::ostream& out) {
  const Endpoint* web = server.web_endpoint();
  for (const Endpoint* endpoint : {&server.endpoint(), web}) {
    if (endpoint == nullptr || !endpoint->IsExposed()) continue;
    LogEvent(Level::kWarning, "no_tls",
             {{"address", endpoint->Address()},
              {"message", "anyone on the network can read tokens and secrets"}});
  }
  LogEvent(
      Level::kInfo, "started",
      {{"grpc", server.endpoint().Address()}, {"web", web == nullptr ? "off" : web->Address()}});
  out << "listening grpc=" << server.endpoint().Address();
  if (web != nullptr) out << (web->tls ? " web=https://" : " web=http://") << web->Address();
  if (metrics != nullptr) out << " metrics=http://" << metrics->endpoint().Address() << "/metrics";
  if (!pin.empty()) out << " pin=" << pin;
  out << "\n" << std::flush;
}

// A failure leaves the old one in use.
void ReloadCertificate(const ServeFlags& flags, const Addresses& addresses, Server& server) {
  const absl::StatusOr<std::optional<TlsIdentity>> loaded = IdentityOf(flags, addresses);
  const std::optional<TlsIdentity> identity = loaded.value_or(std::nullopt);
  const absl::Status replaced =
      identity.has_value() ? server.ReplaceIdentity(*identity) : loaded.status();
  if (!replaced.ok()) {
    LogEvent(Level::kError, "certificate_kept", {{"message", replaced.message()}});
  } else if (identity.has_value()) {
    LogEvent(Level::kInfo, "certificate_reloaded");
  }
}

}  // namespace

absl::Status Serve(const ServeFlags& flags, std::span<const gateway::StaticFile> web_files,
                   std::ostream& out) {
  const sigset_t signals = HoldSignals();
  std::signal(SIGPIPE, SIG_IGN);  // A log that nobody reads any more is no reason to stop.
  StartLog(flags.log_level);
  AllowAllDescriptors();

  ASSIGN_OR_RETURN(Addresses addresses, AddressesOf(flags));
  ASSIGN_OR_RETURN(ServerOptions options, ServerOptionsOf(flags, addresses));
  ASSIGN_OR_RETURN(LedgerOptions ledger_options, LedgerOptionsOf(flags, options));
  Metrics metrics(flags.data);
  ASSIGN_OR_RETURN(DataFolder data, flags.store.empty()
                                        ? OpenDataFolder(flags.data)
                                        : OpenWithDatabase(flags.data, flags.store));
  ASSIGN_OR_RETURN(const std::optional<TlsIdentity> identity, IdentityOf(flags, addresses));
  if (identity.has_value() && flags.tls_self_signed) options.pin = PinOf(identity->certificate);
  addresses.grpc.tls = identity;
  std::optional<gateway::GatewayOptions> web;
  if (addresses.web.has_value()) {
    web = gateway::GatewayOptions{.endpoint = *addresses.web, .files = web_files};
    web->endpoint.tls = identity;
  }

  std::unique_ptr<gateway::Gateway> metrics_server;
  if (addresses.metrics.has_value()) {
    options.metrics = &metrics;
    data.store = metrics.Metered(std::move(data.store));
    ASSIGN_OR_RETURN(metrics_server,
                     gateway::Gateway::Start(nullptr, {.endpoint = *addresses.metrics,
                                                       .metrics = [&] { return metrics.Text(); }}));
  }
  SnapshotFolder snapshots(CacheIn(flags.data));
  snapshots.RemoveStrays(*data.store);
  ledger_options.owner_token = data.owner_token;
  ledger_options.snapshots = &snapshots;
  const Ledger ledger(*data.store, rules::BuiltIn(), std::move(ledger_options));
  DailyBackups backups(
      ledger, flags.backups.empty() ? BackupsIn(flags.data) : std::filesystem::path(flags.backups),
      flags.backups_kept, options.metrics);
  if (flags.backups != "off") options.daily_backups = &backups;
  ASSIGN_OR_RETURN(auto server,
                   Server::Start(ledger, rules::BuiltIn(), addresses.grpc, web, options));

  {
    const Notifier notifier(ledger, Delivery(ledger, options.webhook_policy, options.public_url));
    const PeriodicThread backing_up(std::chrono::seconds(1), [&](const std::stop_token& stop) {
      if (options.daily_backups != nullptr) backups.Update(stop);
    });
    PrintReadyLine(*server, metrics_server.get(), options.pin, out);
    int signal = 0;
    while (sigwait(&signals, &signal) == 0 && signal == SIGHUP)
      ReloadCertificate(flags, addresses, *server);
    LogEvent(Level::kInfo, "stopping", {{"signal", signal == SIGINT ? "SIGINT" : "SIGTERM"}});
    server.reset();
  }
  ledger.SaveSnapshots();
  return absl::OkStatus();
}

}  // namespace muster::server

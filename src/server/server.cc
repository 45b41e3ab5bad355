#include "server/server.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>
#include <utility>

#include "base/periodic_thread.h"
#include "base/status.h"
#include "grpcpp/ext/proto_server_reflection_plugin.h"
#include "grpcpp/grpcpp.h"
#include "muster/refusal.h"
#include "server/calls/call_loop.h"
#include "server/calls/status.h"
#include "server/limits/socket_meter.h"
#include "server/limits/traffic_limits.h"
#include "server/net/grpc_tls.h"
#include "server/net/listener.h"
#include "server/services/routes.h"

namespace muster::server {
namespace {

constexpr std::chrono::seconds kTimeToFinish{2};

// Routes has one that measures its requests.
class WithoutReflection final : public grpc::ServerBuilderOption {
  void UpdateArguments(grpc::ChannelArguments*) override {}
  void UpdatePlugins(std::vector<std::unique_ptr<grpc::ServerBuilderPlugin>>* plugins) override {
    const std::string name = grpc::reflection::ProtoServerReflectionPlugin().name();
    std::erase_if(*plugins, [&](const auto& plugin) { return plugin->name() == name; });
  }
};

void Tune(grpc::ServerBuilder& builder, const ServerOptions& options) {
  // A watcher may be silent for days. Pings find those that have gone, and clients may ping too.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 120'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 10'000);

  // A client whose idle connection was closed reconnects by itself.
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, limits::kIdleSeconds * 1000);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, limits::kIdleSeconds * 1000);

  // Left to itself, gRPC accepts megabytes of each request before a handler has seen the token.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, SocketMeter::kWindowBytes);
  // It would unpack a whole message, at up to 1,000 times its size, before measuring it.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);

  builder.SetMaxReceiveMessageSize(limits::kRequestBytes);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, limits::kCalls);
  // With no memory left, gRPC answers RESOURCE_EXHAUSTED.
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(options.buffer_bytes));
  builder.SetOption(std::make_unique<WithoutReflection>());
}

Scheduler::Limits LimitsForCalls(const ServerOptions& options) {
  const int cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return {.threads = std::max(limits::kThreads, 2 * cores),
          .threads_for_a_tenant = limits::kThreadsForACampaign,
          .cores = cores,
          .memory_bytes = options.ShareOfMemory(limits::kLargeRequestsBytes)};
}

// Each transfer that has been let in can have a thread, and so can the owner's backups.
Scheduler::Limits LimitsForTransfers(const ServerOptions& options) {
  const int threads = options.transfers.in_all + limits::kThreadsForTheOwner;
  return {.threads = threads,
          .threads_for_a_tenant = 2 * limits::kThreadsForACampaign,
          .cores = threads};
}

class GrpcServer final : public Server {
 public:
  GrpcServer(const Ledger& ledger, const Rulebook& rulebook, Endpoint endpoint,
             const ServerOptions& options)
      : endpoint_(std::move(endpoint)),
        options_(options),
        token_limits_(options),
        authenticator_(ledger, scheduler_),
        context_{ledger,     rulebook,      options_,
                 ports_,     token_limits_, authenticator_,
                 scheduler_, transfers_,    stopping_.get_token()} {}

  ~GrpcServer() override {
    if (server_ == nullptr) return;
    listener_->StopAccepting();
    stopping_.request_stop();
    gateway_.reset();
    const auto deadline = std::chrono::system_clock::now() + kTimeToFinish;
    const auto stopped = std::async(std::launch::async, [&] { server_->Shutdown(deadline); });
    // gRPC then cancels what is left, which does not end a call whose socket is full.
    if (stopped.wait_until(deadline) == std::future_status::timeout) listener_->CloseAll();
    stopped.wait();
    loop_->Stop();
    scheduler_.Stop();
    transfers_.Stop();
  }

  absl::Status Listen() {
    ASSIGN_OR_RETURN(listener_, GrpcListener::Bind(endpoint_, options_.connections));
    ports_.grpc = endpoint_.port = listener_->port();
    ports_.grpc_is_local = endpoint_.IsLoopback();
    if (endpoint_.tls.has_value())
      tls_ = std::make_shared<ReplaceableTlsCredentials>(*endpoint_.tls);
    AddServices(routes_);

    grpc::ServerBuilder builder;
    Tune(builder, options_);
    loop_.emplace(builder,
                  call_context_.emplace(CallContext{*listener_, token_limits_, authenticator_,
                                                    unread_, options_.proxies}));
    acceptor_ = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        tls_ == nullptr ? grpc::InsecureServerCredentials() : tls_);
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) return Refuse("CANNOT_LISTEN", "gRPC did not start; its log says why");
    loop_->Start(std::bind_front(&Routes::Dispatch, &routes_));
    listener_->StartAccepting(*acceptor_);
    return absl::OkStatus();
  }

  absl::Status OpenGateway(gateway::GatewayOptions web) {
    web.check_token = [this](const std::string& token, const std::string& peer, const auto& done) {
      authenticator_.Check(token, peer,
                           [done](const absl::StatusOr<Client>& client) { done(client.status()); });
    };
    web.proxies = options_.proxies;
    web.limits.held_bytes =
        std::min(web.limits.held_bytes, options_.ShareOfMemory(limits::kHeldBytes));
    grpc::ChannelArguments arguments;
    arguments.SetMaxReceiveMessageSize(-1);
    ASSIGN_OR_RETURN(gateway_,
                     gateway::Gateway::Start(server_->InProcessChannel(arguments), std::move(web)));
    ports_.web_is_local = gateway_->endpoint().IsLoopback();
    ports_.web = gateway_->endpoint().port;
    return absl::OkStatus();
  }

  absl::Status ReplaceIdentity(const TlsIdentity& identity) override {
    RETURN_IF_ERROR(CheckIdentity(identity));
    if (gateway_ != nullptr) RETURN_IF_ERROR(gateway_->ReplaceIdentity(identity));
    tls_->Replace(identity);
    return absl::OkStatus();
  }

  const Endpoint& endpoint() const override { return endpoint_; }
  const Endpoint* web_endpoint() const override {
    return gateway_ == nullptr ? nullptr : &gateway_->endpoint();
  }

 private:
  Endpoint endpoint_;
  const ServerOptions options_;
  TokenLimits token_limits_;
  Ports ports_;
  std::stop_source stopping_;
  Scheduler scheduler_{LimitsForCalls(options_)};
  Scheduler transfers_{LimitsForTransfers(options_)};
  Authenticator authenticator_;
  ConnectionLimiter unread_{limits::kWaitingCalls, limits::kWaitingCalls};
  PeriodicThread evictor_{
      options_.send_timeout / 10, [this](const std::stop_token&) {
        unread_.EvictIdleSince(ConnectionLimiter::Clock::now() - options_.send_timeout);
      }};
  const ServiceContext context_;
  Routes routes_{context_};
  std::unique_ptr<GrpcListener> listener_;
  std::optional<CallContext> call_context_;
  std::optional<CallLoop> loop_;
  std::shared_ptr<ReplaceableTlsCredentials> tls_;  // Null without TLS.
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor_;
  std::unique_ptr<grpc::Server> server_;
  std::unique_ptr<gateway::Gateway> gateway_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Ledger& ledger,
                                                      const Rulebook& rulebook, Endpoint endpoint,
                                                      std::optional<gateway::GatewayOptions> web,
                                                      const ServerOptions& options) {
  if (endpoint.tls.has_value()) RETURN_IF_ERROR(CheckIdentity(*endpoint.tls));
  auto server = std::make_unique<GrpcServer>(ledger, rulebook, std::move(endpoint), options);
  RETURN_IF_ERROR(server->Listen());
  if (web.has_value()) RETURN_IF_ERROR(server->OpenGateway(*std::move(web)));
  return server;
}

}  // namespace muster::server

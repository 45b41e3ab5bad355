#include "server/server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>

#include <chrono>
#include <future>
#include <mutex>
#include <vector>

#include "base/status.h"
#include "muster/refusal.h"
#include "server/limits/slow_client_interceptor.h"
#include "server/limits/socket_meter.h"
#include "server/limits/token_limits.h"
#include "server/limits/traffic_limits.h"
#include "server/net/listener.h"
#include "server/services/reflection.h"
#include "server/services/services.h"
#include "server/services/status.h"
#include "server/services/watch_streams.h"
#include "server/telemetry/call_interceptor.h"

namespace muster::server {
namespace {

constexpr std::chrono::seconds kTimeToFinish{2};
constexpr int kThreadsKept = 128;

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const Endpoint& endpoint) {
  if (!endpoint.tls.has_value()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({endpoint.tls->key, endpoint.tls->certificate});
  return grpc::SslServerCredentials(options);
}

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
  // By default all but two threads end when their call does, and a busy server starts them anew.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, kThreadsKept);
  // With no thread or no memory left, gRPC answers RESOURCE_EXHAUSTED.
  builder.SetResourceQuota(
      grpc::ResourceQuota().SetMaxThreads(limits::kCallThreads).Resize(options.buffer_bytes));
}

class GrpcServer final : public Server {
 public:
  GrpcServer(const Ledger& ledger, const Rulebook& rulebook, Endpoint endpoint,
             const ServerOptions& options)
      : ledger_(ledger),
        rulebook_(rulebook),
        endpoint_(std::move(endpoint)),
        options_(options),
        token_limits_(ledger, options),
        watches_(ledger, token_limits_) {}

  ~GrpcServer() override {
    if (server_ == nullptr) return;
    listener_->StopAccepting();
    server_->GetHealthCheckService()->Shutdown();
    watches_.EndAll();
    gateway_.reset();
    const auto deadline = std::chrono::system_clock::now() + kTimeToFinish;
    const auto stopped = std::async(std::launch::async, [&] { server_->Shutdown(deadline); });
    // gRPC then cancels what is left, which does not end a call whose socket is full.
    if (stopped.wait_until(deadline) == std::future_status::timeout) listener_->CloseAll();
  }

  absl::Status Listen() {
    ASSIGN_OR_RETURN(listener_, GrpcListener::Bind(endpoint_, options_.connections));
    ports_.grpc = endpoint_.port = listener_->port();
    services_ = MakeServices(context_.emplace(
        ServiceContext{ledger_, rulebook_, watches_, ports_, token_limits_, *listener_, options_}));

    grpc::ServerBuilder builder;
    Tune(builder, options_);
    std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>>
        interceptors;
    interceptors.push_back(MakeSlowClientInterceptorFactory(*listener_, options_.send_timeout));
    if (auto metrics = MakeMetricsInterceptorFactory(options_.metrics)) {
      interceptors.push_back(std::move(metrics));
    }
    builder.experimental().SetInterceptorCreators(std::move(interceptors));
    acceptor_ = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
        CredentialsFor(endpoint_));
    for (const auto& service : services_) builder.RegisterService(service.get());
    reflection_.emplace(*context_).Install(builder);
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) return Refuse("CANNOT_LISTEN", "gRPC did not start; its log says why");
    listener_->StartAccepting(*acceptor_);
    return absl::OkStatus();
  }

  absl::Status OpenGateway(gateway::GatewayOptions web) {
    web.check_token = [this](const std::string& authorization) {
      return token_limits_.live_tokens.Check(ParseBearerToken(authorization));
    };
    grpc::ChannelArguments arguments;
    arguments.SetMaxReceiveMessageSize(-1);
    ASSIGN_OR_RETURN(gateway_,
                     gateway::Gateway::Start(server_->InProcessChannel(arguments), std::move(web)));
    ports_.web_is_local = gateway_->endpoint().IsLoopback();
    ports_.web = gateway_->endpoint().port;
    return absl::OkStatus();
  }

  const Endpoint& endpoint() const override { return endpoint_; }
  const Endpoint* web_endpoint() const override {
    return gateway_ == nullptr ? nullptr : &gateway_->endpoint();
  }

 private:
  const Ledger& ledger_;
  const Rulebook& rulebook_;
  Endpoint endpoint_;
  const ServerOptions options_;
  TokenLimits token_limits_;
  Ports ports_;
  WatchStreams watches_;
  std::unique_ptr<GrpcListener> listener_;
  std::optional<ServiceContext> context_;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::optional<Reflection> reflection_;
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
  static std::once_flag once;
  std::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
  auto server = std::make_unique<GrpcServer>(ledger, rulebook, std::move(endpoint), options);
  RETURN_IF_ERROR(server->Listen());
  if (web.has_value()) RETURN_IF_ERROR(server->OpenGateway(*std::move(web)));
  return server;
}

}  // namespace muster::server

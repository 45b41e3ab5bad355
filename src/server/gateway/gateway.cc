#include "server/gateway/gateway.h"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/strand.hpp>
#include <thread>
#include <utility>
#include <vector>

#include "muster/refusal.h"
#include "server/gateway/http_connection.h"

namespace muster::server::gateway {
namespace {

using asio::ip::tcp;

// They never wait for a peer or a service. There are several so that one long conversion to JSON
// does not stall the rest.
constexpr int kGatewayThreads = 3;

// Throws what Asio does.
std::shared_ptr<asio::ssl::context> TlsContextFor(const TlsIdentity& identity) {
  auto tls = std::make_shared<asio::ssl::context>(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(tls->native_handle(), TLS1_2_VERSION);
  tls->use_certificate_chain(asio::buffer(identity.certificate));
  tls->use_private_key(asio::buffer(identity.key), asio::ssl::context::pem);
  return tls;
}

class HttpGateway final : public Gateway {
 public:
  HttpGateway(std::shared_ptr<grpc::Channel> channel, GatewayOptions options)
      : endpoint_(std::move(options.endpoint)),
        shared_{options.limits,
                StaticFiles(options.files),
                GenericClient(std::move(channel)),
                std::move(options.metrics),
                std::move(options.check_token),
                std::move(options.proxies)} {}

  ~HttpGateway() override {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (shared_.active_requests > 0 && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    io_.stop();
    threads_.clear();
    for (int checks = shared_.token_checks; checks > 0; checks = shared_.token_checks) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    shared_.client.StopCallbacks();
  }

  // Throws what Asio does.
  void Listen() {
    if (endpoint_.tls.has_value()) shared_.tls = TlsContextFor(*endpoint_.tls);
    const tcp::endpoint address = *tcp::resolver(io_)
                                       .resolve(endpoint_.BareHost(), absl::StrCat(endpoint_.port),
                                                tcp::resolver::numeric_service)
                                       .begin();
    acceptor_ = tcp::acceptor(io_, address);
    endpoint_.port = acceptor_.local_endpoint().port();
    asio::co_spawn(io_, Accept(), asio::detached);
    for (int i = 0; i < kGatewayThreads; ++i) threads_.emplace_back([this] { io_.run(); });
  }

  absl::Status ReplaceIdentity(const TlsIdentity& identity) override {
    try {
      shared_.tls = TlsContextFor(identity);
    } catch (const boost::system::system_error& error) {
      return Invalid("BAD_TLS", "the TLS certificate cannot be used: ", error.code().message());
    }
    return absl::OkStatus();
  }

  const Endpoint& endpoint() const override { return endpoint_; }

 private:
  asio::awaitable<void> Accept() {
    asio::steady_timer pause(io_);
    while (true) {
      const asio::any_io_executor strand = asio::make_strand(io_);
      tcp::socket socket(strand);
      beast::error_code error;
      co_await acceptor_.async_accept(socket, asio::redirect_error(asio::use_awaitable, error));
      if (error) {  // Out of descriptors, most likely, and trying again at once would spin.
        pause.expires_after(std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
      } else {
        asio::co_spawn(strand, Serve(std::make_shared<HttpConnection>(shared_, std::move(socket))),
                       asio::detached);
      }
    }
  }

  static asio::awaitable<void> Serve(std::shared_ptr<HttpConnection> connection) {
    co_await connection->Run();
  }

  Endpoint endpoint_;
  SharedState shared_;
  asio::io_context io_;  // Destroying it destroys the connections, which use `shared_`.
  tcp::acceptor acceptor_{io_};
  std::vector<std::jthread> threads_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Gateway>> Gateway::Start(std::shared_ptr<grpc::Channel> channel,
                                                        GatewayOptions options) {
  const std::string address = options.endpoint.Address();
  const std::string flag = options.metrics ? "--metrics" : "--web";
  const char* what = options.metrics ? "metrics" : "browsers";
  auto gateway = std::make_unique<HttpGateway>(std::move(channel), std::move(options));
  try {
    gateway->Listen();
  } catch (const boost::system::system_error& error) {
    return Refuse("CANNOT_LISTEN", "cannot serve ", what, " on ", address, ": ",
                  error.code().message())
        .Try(flag, " with another port, port 0 for any that is free, or ", flag, " off");
  }
  return gateway;
}

}  // namespace muster::server::gateway

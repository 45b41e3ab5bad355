#include "server/net/listener.h"

#include <netinet/tcp.h>
#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <tuple>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "muster/refusal.h"
#include "server/limits/connection_limiter.h"
#include "server/limits/traffic_limits.h"
#include "server/net/peer_key.h"

namespace muster::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

// An IPv4 peer of an IPv6 socket has a mapped address, which gRPC names as plain IPv4.
tcp::endpoint Unmapped(const tcp::endpoint& peer) {
  if (peer.address().is_v4()) return peer;
  const asio::ip::address_v6 unscoped(peer.address().to_v6().to_bytes());
  if (!unscoped.is_v4_mapped()) return {unscoped, peer.port()};
  return {asio::ip::make_address_v4(asio::ip::v4_mapped, unscoped), peer.port()};
}

// Reads `ipv4:127.0.0.1:5000` or `ipv6:%5B::1%5D:5000`.
std::optional<tcp::endpoint> ParsePeer(const std::string& peer) {
  if (!peer.starts_with("ipv")) return std::nullopt;
  const size_t start = peer.find(':') + 1;
  const size_t end = peer.rfind(':');
  const std::string host = absl::StrReplaceAll(peer.substr(start, end - start),
                                               {{"%5B", ""}, {"%5D", ""}, {"[", ""}, {"]", ""}});
  boost::system::error_code error;
  const asio::ip::address address = asio::ip::make_address(host.substr(0, host.find('%')), error);
  int port = 0;
  if (error || !absl::SimpleAtoi(peer.substr(end + 1), &port)) return std::nullopt;
  return tcp::endpoint(address, port);
}

int WithinDescriptors(int connections) {
  rlimit descriptors{};
  if (getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return connections;
  const rlim_t reserved = std::min<rlim_t>(limits::kOtherDescriptors, descriptors.rlim_cur / 4 * 3);
  return static_cast<int>(std::min<rlim_t>(connections, descriptors.rlim_cur - reserved));
}

class TcpListener final : public GrpcListener {
 public:
  explicit TcpListener(int connections) : most_(connections), limiter_(most_, most_) {}
  ~TcpListener() override { StopAccepting(); }

  // Throws what Asio does.
  void Listen(const Endpoint& endpoint) {
    port_ = endpoint.port;
    std::set<asio::ip::address> addresses;
    for (const auto& found : tcp::resolver(io_).resolve(endpoint.BareHost(), "", {})) {
      addresses.insert(found.endpoint().address());
    }
    for (const asio::ip::address& address : addresses) {
      try {
        port_ = acceptors_.emplace_back(io_, tcp::endpoint(address, port_)).local_endpoint().port();
      } catch (const boost::system::system_error& error) {
        // `localhost` is often also ::1 on a machine that has no IPv6.
        if (acceptors_.empty() || error.code() == asio::error::address_in_use) throw;
      }
    }
  }

  int port() const override { return port_; }

  void StartAccepting(grpc::experimental::ExternalConnectionAcceptor& server) override {
    for (tcp::acceptor& acceptor : acceptors_) {
      asio::co_spawn(io_, Accept(acceptor, server), asio::detached);
    }
    thread_ = std::jthread([this] { io_.run(); });
  }

  void StopAccepting() final {
    io_.stop();
    thread_ = {};
    boost::system::error_code ignored;
    for (tcp::acceptor& acceptor : acceptors_) std::ignore = acceptor.close(ignored);
  }

  void CloseAll() override {
    const std::lock_guard lock(mutex_);
    for (const auto& [from, accepted] : connections_) accepted.socket.Shutdown();
  }

  std::optional<ConnectionRef> FindConnection(const std::string& peer, bool keep_open) override {
    const std::optional<tcp::endpoint> from = ParsePeer(peer);
    if (!from.has_value()) return std::nullopt;
    const std::lock_guard lock(mutex_);
    const auto accepted = connections_.find(*from);
    if (accepted == connections_.end()) return std::nullopt;
    ConnectionRef connection{.peer_key = PeerKey(from->address()),
                             .socket = accepted->second.socket,
                             .meter = accepted->second.meter};
    if (keep_open) {
      const ConnectionLimiter::SlotId slot = accepted->second.slot;
      CountCalls(accepted->second, +1);
      connection.keep_open = {
          this, [from, slot](TcpListener* listener) { listener->Release(*from, slot); }};
    }
    return connection;
  }

 private:
  struct AcceptedConnection {
    BorrowedSocket socket;
    std::shared_ptr<SocketMeter> meter;
    ConnectionLimiter::SlotId slot = 0;
    int calls = 0;
  };

  asio::awaitable<void> Accept(tcp::acceptor& acceptor,
                               grpc::experimental::ExternalConnectionAcceptor& server) {
    asio::steady_timer pause(io_);
    while (true) {
      tcp::socket socket(io_);
      tcp::endpoint from;
      boost::system::error_code error;
      co_await acceptor.async_accept(socket, from,
                                     asio::redirect_error(asio::use_awaitable, error));
      if (error) {  // Out of descriptors, most likely, and trying again at once would spin.
        pause.expires_after(std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
      } else if (Admit(Unmapped(from), BorrowedSocket(socket.native_handle()))) {
        if (socket.set_option(tcp::no_delay(true), error)) continue;
        if (socket.native_non_blocking(true, error)) continue;
        // gRPC's pings do not notice a peer that has stopped reading, since they cannot be sent.
        const int timeout_ms = limits::kIdleSeconds * 1000;
        setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_USER_TIMEOUT, &timeout_ms,
                   sizeof timeout_ms);
        grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
        connection.listener_fd = acceptor.native_handle();
        connection.fd = socket.release();
        server.HandleNewConnection(&connection);
      }
    }
  }

  bool Admit(const tcp::endpoint& from, BorrowedSocket socket) {
    if (std::ssize(connections_) >= most_ && --admissions_to_sweep_ < 0) SweepClosed();
    const std::lock_guard lock(mutex_);
    if (const auto earlier = connections_.extract(from)) {
      earlier.mapped().socket.Shutdown();
      limiter_.Release(earlier.mapped().slot);
    }
    const std::optional<ConnectionLimiter::SlotId> slot =
        limiter_.Acquire(PeerKey(from.address()), [this, from, socket] {
          socket.Shutdown();
          connections_.erase(from);
        });
    if (slot.has_value()) {
      connections_.emplace(from, AcceptedConnection{socket, SocketMeter::Attach(socket), *slot});
    }
    return slot.has_value();
  }

  // It makes a system call for each connection. So it holds the lock only briefly, and a port that
  // stays full does it only now and then.
  void SweepClosed() {
    for (auto accepted = connections_.begin(); accepted != connections_.end();) {
      if (accepted->second.socket.IsOpen()) {
        ++accepted;
        continue;
      }
      const std::lock_guard lock(mutex_);
      limiter_.Release(accepted->second.slot);
      accepted = connections_.erase(accepted);
    }
    const int room = most_ - static_cast<int>(connections_.size());
    admissions_to_sweep_ = most_ / 16 - room;
  }

  void Release(const tcp::endpoint& from, ConnectionLimiter::SlotId slot) {
    const std::lock_guard lock(mutex_);
    const auto accepted = connections_.find(from);
    if (accepted != connections_.end() && accepted->second.slot == slot) {
      CountCalls(accepted->second, -1);
    }
  }

  void CountCalls(AcceptedConnection& accepted, int more) {
    accepted.calls += more;
    limiter_.SetBusy(accepted.slot, accepted.calls > 0);
  }

  const int most_;
  int port_ = 0;
  int admissions_to_sweep_ = 0;

  std::mutex mutex_;
  ConnectionLimiter limiter_;
  // Those that gRPC has closed stay until their room is needed. Only `thread_` adds and removes
  // connections, so it may walk them without the lock.
  std::map<tcp::endpoint, AcceptedConnection> connections_;

  asio::io_context io_;
  std::list<tcp::acceptor> acceptors_;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcListener>> GrpcListener::Bind(const Endpoint& endpoint,
                                                                 int connections) {
  auto listener = std::make_unique<TcpListener>(WithinDescriptors(connections));
  try {
    listener->Listen(endpoint);
  } catch (const boost::system::system_error& error) {
    return Refuse("CANNOT_LISTEN", "cannot listen on ", endpoint.Address(), ": ",
                  error.code().message())
        .TryTyping("--listen with another port, or port 0 for any that is free");
  }
  return listener;
}

}  // namespace muster::server

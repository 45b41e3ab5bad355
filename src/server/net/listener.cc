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
#include "muster/limits.h"
#include "muster/refusal.h"
#include "server/limits/connection_limiter.h"
#include "server/net/peer_key.h"

namespace muster::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

// An IPv4 peer of an IPv6 socket has a mapped address, which gRPC names as plain IPv4.
tcp::endpoint Plain(const tcp::endpoint& peer) {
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

class TcpPorter final : public Porter {
 public:
  explicit TcpPorter(int connections) : most_(connections), crowd_(most_, most_) {}
  ~TcpPorter() override { Close(); }

  // Throws what Asio does.
  void Listen(const Endpoint& endpoint) {
    port_ = endpoint.port;
    std::set<asio::ip::address> addresses;
    for (const auto& found : tcp::resolver(io_).resolve(endpoint.BareHost(), "", {})) {
      addresses.insert(found.endpoint().address());
    }
    for (const asio::ip::address& address : addresses) {
      try {
        port_ = doors_.emplace_back(io_, tcp::endpoint(address, port_)).local_endpoint().port();
      } catch (const boost::system::system_error& error) {
        // `localhost` is often also ::1 on a machine that has no IPv6.
        if (doors_.empty() || error.code() == asio::error::address_in_use) throw;
      }
    }
  }

  int port() const override { return port_; }

  void Open(grpc::experimental::ExternalConnectionAcceptor& server) override {
    for (tcp::acceptor& door : doors_) asio::co_spawn(io_, Accept(door, server), asio::detached);
    thread_ = std::jthread([this] { io_.run(); });
  }

  void Close() final {
    io_.stop();
    thread_ = {};
    boost::system::error_code ignored;
    for (tcp::acceptor& door : doors_) std::ignore = door.close(ignored);
  }

  void HangUpOnAll() override {
    const std::lock_guard lock(mutex_);
    for (const auto& [from, guest] : guests_) guest.socket.HangUp();
  }

  std::optional<Visit> Receive(const std::string& peer, bool keep) override {
    const std::optional<tcp::endpoint> from = ParsePeer(peer);
    if (!from.has_value()) return std::nullopt;
    const std::lock_guard lock(mutex_);
    const auto guest = guests_.find(*from);
    if (guest == guests_.end()) return std::nullopt;
    Visit visit{.household = HouseholdOf(from->address()),
                .socket = guest->second.socket,
                .meter = guest->second.meter};
    if (keep) {
      const Crowd::Ticket ticket = guest->second.ticket;
      CountCalls(guest->second, +1);
      visit.kept = {this, [from, ticket](TcpPorter* porter) { porter->Release(*from, ticket); }};
    }
    return visit;
  }

 private:
  struct Guest {
    LentSocket socket;
    std::shared_ptr<SocketMeter> meter;
    Crowd::Ticket ticket = 0;
    int calls = 0;
  };

  asio::awaitable<void> Accept(tcp::acceptor& door,
                               grpc::experimental::ExternalConnectionAcceptor& server) {
    asio::steady_timer pause(io_);
    while (true) {
      tcp::socket socket(io_);
      tcp::endpoint from;
      boost::system::error_code error;
      co_await door.async_accept(socket, from, asio::redirect_error(asio::use_awaitable, error));
      if (error) {  // Out of descriptors, most likely, and trying again at once would spin.
        pause.expires_after(std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
      } else if (Admit(Plain(from), LentSocket(socket.native_handle()))) {
        if (socket.set_option(tcp::no_delay(true), error)) continue;
        if (socket.native_non_blocking(true, error)) continue;
        // gRPC's pings do not notice a peer that has stopped reading, since they cannot be sent.
        const int patience_ms = limits::kIdleSeconds * 1000;
        setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_USER_TIMEOUT, &patience_ms,
                   sizeof patience_ms);
        grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
        connection.listener_fd = door.native_handle();
        connection.fd = socket.release();
        server.HandleNewConnection(&connection);
      }
    }
  }

  bool Admit(const tcp::endpoint& from, LentSocket socket) {
    if (std::ssize(guests_) >= most_ && --admissions_to_sweep_ < 0) ForgetTheClosed();
    const std::lock_guard lock(mutex_);
    if (const auto earlier = guests_.extract(from)) {
      earlier.mapped().socket.HangUp();
      crowd_.Leave(earlier.mapped().ticket);
    }
    const std::optional<Crowd::Ticket> ticket =
        crowd_.Join(HouseholdOf(from.address()), [this, from, socket] {
          socket.HangUp();
          guests_.erase(from);
        });
    if (ticket.has_value())
      guests_.emplace(from, Guest{socket, SocketMeter::Attach(socket), *ticket});
    return ticket.has_value();
  }

  // It asks the system about each, so calls do not wait for it, and a port that stays full does it
  // only now and then.
  void ForgetTheClosed() {
    for (auto guest = guests_.begin(); guest != guests_.end();) {
      if (guest->second.socket.IsOpen()) {
        ++guest;
        continue;
      }
      const std::lock_guard lock(mutex_);
      crowd_.Leave(guest->second.ticket);
      guest = guests_.erase(guest);
    }
    const int room = most_ - static_cast<int>(guests_.size());
    admissions_to_sweep_ = most_ / 16 - room;
  }

  void Release(const tcp::endpoint& from, Crowd::Ticket ticket) {
    const std::lock_guard lock(mutex_);
    const auto guest = guests_.find(from);
    if (guest != guests_.end() && guest->second.ticket == ticket) CountCalls(guest->second, -1);
  }

  void CountCalls(Guest& guest, int more) {
    guest.calls += more;
    crowd_.SetServed(guest.ticket, guest.calls > 0);
  }

  const int most_;
  int port_ = 0;
  int admissions_to_sweep_ = 0;

  std::mutex mutex_;
  Crowd crowd_;
  // Those that gRPC has closed stay until their room is needed. Only `thread_` adds and removes
  // guests, so it may walk them without the lock.
  std::map<tcp::endpoint, Guest> guests_;

  asio::io_context io_;
  std::list<tcp::acceptor> doors_;
  std::jthread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Porter>> Porter::Bind(const Endpoint& endpoint, int connections) {
  auto porter = std::make_unique<TcpPorter>(WithinDescriptors(connections));
  try {
    porter->Listen(endpoint);
  } catch (const boost::system::system_error& error) {
    return Refuse("CANNOT_LISTEN", "cannot listen on ", endpoint.Address(), ": ",
                  error.code().message())
        .Try("--listen with another port, or port 0 for any that is free");
  }
  return porter;
}

}  // namespace muster::server

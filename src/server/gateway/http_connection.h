// One browser's connection. Only gateway.cc includes this, as Beast is slow to compile.
#pragma once

#include <algorithm>
#include <atomic>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/gateway/gateway.h"
#include "server/gateway/rpc_handler.h"
#include "server/gateway/trailers.h"
#include "server/limits/connection_limiter.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"
#include "server/limits/request_size.h"
#include "server/net/peer_key.h"
#include "server/services/status.h"

namespace muster::server::gateway {

namespace asio = boost::asio;
namespace beast = boost::beast;

// What the connections share.
struct Site {
  const Bounds bounds;
  const Assets assets;
  Forwarder forwarder;
  const std::function<std::string()> metrics;
  const std::function<absl::Status(const std::string&)> check_token;
  std::optional<asio::ssl::context> tls;

  Crowd crowd{bounds.connections, bounds.connections_for_a_peer};
  std::atomic<int> answering = 0;
  std::atomic<size_t> body_bytes = 0;
};

// All its work is on its socket's strand. A broken or silent peer ends Run with an exception.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Site& site, asio::thread_pool& token_checks, asio::ip::tcp::socket socket)
      : site_(site),
        token_checks_(token_checks),
        tcp_(std::move(socket)),
        bell_(tcp_.get_executor()) {}

  ~Connection() {
    ReleaseBody();
    if (ticket_.has_value()) site_.crowd.Leave(*ticket_);
  }

  asio::awaitable<void> Run() {
    ticket_ = site_.crowd.Join(HouseholdOf(tcp_.socket().remote_endpoint().address()),
                               Later([](Connection& self) { self.tcp_.close(); }));
    if (!ticket_.has_value()) co_return;
    tcp_.socket().set_option(asio::ip::tcp::no_delay(true));
    // A watcher may be silent for days, and a phone leaves the network without a word.
    tcp_.socket().set_option(asio::socket_base::keep_alive(true));
    const int seconds = 120;
    setsockopt(tcp_.socket().native_handle(), IPPROTO_TCP, TCP_KEEPIDLE, &seconds, sizeof seconds);
    if (site_.tls.has_value()) {
      tcp_.expires_after(site_.bounds.patience);
      tls_.emplace(tcp_, *site_.tls);
      co_await tls_->async_handshake(asio::ssl::stream_base::server, asio::use_awaitable);
    }
    while (keep_alive_) {
      Request request;
      std::optional<Reply> complaint = co_await Read(request);
      if (complaint.has_value()) {
        keep_alive_ = false;
        co_await Send(*std::move(complaint));
        co_await Linger();
      } else {
        const Answering answering(site_);
        co_await Answer(std::move(request));
        ReleaseBody();
      }
    }
  }

 private:
  using Parser = beast::http::request_parser<beast::http::string_body>;

  static constexpr size_t kPieceBytes = size_t{64} << 10;

  struct Answering {
    explicit Answering(Site& site) : count(site.answering) { ++count; }
    ~Answering() { --count; }
    std::atomic<int>& count;
  };

  // Gives a complaint if the request cannot be read, or may not be.
  asio::awaitable<std::optional<Reply>> Read(Request& request) {
    Parser parser;
    parser.header_limit(limits::kWebHeaderBytes);
    parser.body_limit(boost::none);  // Until the headers have said which method it is.
    tcp_.expires_after(site_.bounds.patience);
    for (bool hungry = input_.size() == 0; !parser.is_header_done(); hungry = true) {
      if (hungry) co_await Fill();
      const beast::error_code error = Feed(parser);
      if (error && error != beast::http::error::need_more) co_return Unreadable(error);
    }
    keep_alive_ = parser.get().keep_alive();
    chunked_ = parser.get().version() >= 11;
    request = HeadOf(parser.get());

    const std::optional<ApiCall> call = site_.metrics ? std::nullopt : ApiCall::Of(request);
    const uint64_t length = parser.content_length().value_or(0);
    if (call.has_value()) {
      const std::optional<Ending> refusal = co_await asio::co_spawn(
          token_checks_, Admit(site_, *call, request, length), asio::use_awaitable);
      if (refusal.has_value()) co_return call->dialect.Failure(*refusal);
    }
    const size_t most =
        std::min(site_.bounds.body_bytes, call.has_value() ? call->MostBodyBytes() : kPieceBytes);
    if (length > most) co_return TooLong(call, most);
    parser.body_limit(most);

    bool invited = false;
    for (bool hungry = input_.size() == 0; !parser.is_done();) {
      if (hungry) {
        tcp_.expires_after(site_.bounds.patience);
        if (!std::exchange(invited, true) &&
            beast::iequals(parser.get()["expect"], "100-continue")) {
          co_await Write("HTTP/1.1 100 Continue\r\n\r\n");
        }
        co_await Fill();
      }
      const beast::error_code error = Feed(parser);
      hungry = error == beast::http::error::need_more || input_.size() == 0;
      if (error == beast::http::error::body_limit) co_return TooLong(call, most);
      if (error && error != beast::http::error::need_more) co_return Unreadable(error);
      if (!HoldBody(parser.get().body().size())) {
        co_return Complaint(503, "The server is taking too many uploads. Try again shortly.");
      }
    }
    request.body = std::move(parser.get().body());
    co_return std::nullopt;
  }

  beast::error_code Feed(Parser& parser) {
    beast::error_code error;
    input_.consume(parser.put(input_.data(), error));
    return error;
  }

  // Says why the body of a call must not be read, if so. It may block.
  static asio::awaitable<std::optional<Ending>> Admit(const Site& site, ApiCall call,
                                                      const Request& request, uint64_t length) {
    const grpc::Status status = Handle([&] {
      absl::Status checked = ReadHeaders(request).status();
      if (checked.ok() && call.NeedsToken()) {
        checked = site.check_token(std::string(request.Header("authorization")));
      }
      if (checked.ok() && length > kPieceBytes) {
        checked = CheckFreeMemory(limits::kRequestMemoryBytes);
      }
      return checked;
    });
    if (status.ok()) co_return std::nullopt;
    co_return Ending{status.error_code(), status.error_message(), status.error_details()};
  }

  static Reply TooLong(const std::optional<ApiCall>& call, size_t most) {
    if (call.has_value() && most < limits::kRequestBytes && most == call->MostBodyBytes()) {
      return call->dialect.Failure(
          EndingOf(TooManyBytes(*call->method->input_type(), call->dialect.json)));
    }
    return Complaint(413, absl::StrCat("A body may have ", most, " bytes."));
  }

  static Reply Unreadable(const beast::error_code& error) {
    if (error == beast::http::error::header_limit) return Complaint(431, "Too many headers.");
    return Complaint(400, absl::StrCat("This port speaks HTTP/1.1: ", error.message(), "."));
  }

  static Request HeadOf(const Parser::value_type& message) {
    const auto target = message.target();
    Request request{.method = message.method_string(), .path = target.substr(0, target.find('?'))};
    for (const auto& header : message) {
      request.headers[absl::AsciiStrToLower(std::string(header.name_string()))] = header.value();
    }
    return request;
  }

  // A small body is always let in, so that uploads cannot stop play.
  bool HoldBody(size_t bytes) {
    const size_t all = site_.body_bytes += bytes - std::exchange(held_, bytes);
    return bytes <= kPieceBytes || all <= site_.bounds.all_body_bytes;
  }

  void ReleaseBody() { site_.body_bytes -= std::exchange(held_, 0); }

  asio::awaitable<void> Answer(Request request) {
    const std::optional<Dialect> dialect = Dialect::Of(request);
    if (site_.metrics) {
      co_await Send(MetricsFor(request), request.method != "HEAD");
    } else if (request.method == "GET" || request.method == "HEAD") {
      co_await Send(site_.assets.Get(request), request.method == "GET");
    } else if (request.method != "POST") {
      Reply reply = Complaint(405, "Pages take GET, and the API takes POST.");
      reply.headers["allow"] = "GET, HEAD, POST";
      co_await Send(std::move(reply));
    } else if (!dialect.has_value()) {
      co_await Send(Complaint(415,
                              "Send Content-Type: application/json, or another of Connect's "
                              "or gRPC-Web's types."));
    } else {
      co_await Forward(*dialect, std::move(request));
    }
  }

  Reply MetricsFor(const Request& request) const {
    if (request.path != "/metrics") return Complaint(404, "This port serves only /metrics.");
    return {.headers = {{"content-type", "text/plain; version=0.0.4; charset=utf-8"}},
            .body = site_.metrics()};
  }

  asio::awaitable<void> Forward(Dialect dialect, Request request) {
    site_.crowd.SetServed(*ticket_, true);
    Relay relay(site_.forwarder, dialect, std::move(request),
                Later([](Connection& self) { self.bell_.cancel(); }));
    std::optional<Reply> reply;
    while (!(reply = relay.Begin()).has_value()) co_await Sleep();
    site_.crowd.SetServed(*ticket_, reply->streams);
    if (reply->streams) {
      keep_alive_ = false;
      NoticeHangUp();
    }
    co_await Send(*std::move(reply));
    while (!relay.done() && !hung_up_) {
      std::string more = relay.More();
      if (more.empty()) {
        co_await Sleep();
        continue;
      }
      if (chunked_) {
        more = absl::StrCat(absl::Hex(more.size()), "\r\n", more, "\r\n",
                            relay.done() ? "0\r\n\r\n" : "");
      }
      co_await Write(std::move(more));
    }
  }

  // For any thread to call. It runs `act` on the strand, if the connection is still there.
  std::function<void()> Later(void (*act)(Connection&)) {
    return [weak = weak_from_this(), strand = tcp_.get_executor(), act] {
      asio::post(strand, [weak, act] {
        if (const auto self = weak.lock()) act(*self);
      });
    };
  }

  // A wake is never missed: it runs on the strand, so not between a look at the relay and this.
  asio::awaitable<void> Sleep() {
    beast::error_code rung;
    bell_.expires_at(asio::steady_timer::time_point::max());
    co_await bell_.async_wait(asio::redirect_error(asio::use_awaitable, rung));
  }

  // A stream is the last reply on its connection, so all that can still come in is the end. It
  // peeks, since a bare wait can be woken by the request's own bytes after they have been read.
  void NoticeHangUp() {
    const auto byte = std::make_shared<char>();
    tcp_.socket().async_receive(asio::buffer(byte.get(), 1), asio::socket_base::message_peek,
                                [byte, weak = weak_from_this()](const beast::error_code&, size_t) {
                                  if (const auto self = weak.lock()) {
                                    self->hung_up_ = true;
                                    self->bell_.cancel();
                                  }
                                });
  }

  asio::awaitable<void> Send(Reply reply, bool with_body = true) {
    AddSafetyHeaders(reply.headers);
    reply.headers["connection"] = keep_alive_ ? "keep-alive" : "close";
    if (reply.streams) {
      if (chunked_) reply.headers["transfer-encoding"] = "chunked";
    } else if (reply.status != 304) {
      reply.headers["content-length"] = absl::StrCat(reply.body.size());
    }
    const std::string reason = obsolete_reason(beast::http::int_to_status(reply.status));
    std::string bytes = absl::StrCat("HTTP/1.1 ", reply.status, " ", reason, "\r\n");
    for (const auto& [name, value] : reply.headers) {
      absl::StrAppend(&bytes, name, ": ", value, "\r\n");
    }
    bytes += "\r\n";
    if (with_body) bytes += reply.body;
    co_await Write(std::move(bytes));
  }

  // Closing on unread bytes would reset the connection, and the peer would lose the complaint.
  asio::awaitable<void> Linger() {
    ReleaseBody();
    tcp_.socket().shutdown(asio::socket_base::shutdown_send);
    // A browser reads no reply until it has sent all its body.
    for (size_t dropped = 0; dropped < 4 * limits::kRequestBytes; dropped += input_.size()) {
      tcp_.expires_after(std::chrono::seconds(2));
      input_.clear();
      co_await Fill();
    }
  }

  asio::awaitable<void> Fill() {
    const asio::mutable_buffer room = input_.prepare(kPieceBytes);
    if (tls_.has_value()) {
      input_.commit(co_await tls_->async_read_some(room, asio::use_awaitable));
    } else {
      input_.commit(co_await tcp_.async_read_some(room, asio::use_awaitable));
    }
  }

  asio::awaitable<void> Write(std::string bytes) {
    for (asio::const_buffer rest = asio::buffer(bytes); rest.size() > 0;) {
      tcp_.expires_after(site_.bounds.patience);
      if (tls_.has_value()) {
        rest += co_await tls_->async_write_some(rest, asio::use_awaitable);
      } else {
        rest += co_await tcp_.async_write_some(rest, asio::use_awaitable);
      }
    }
  }

  Site& site_;
  asio::thread_pool& token_checks_;
  beast::tcp_stream tcp_;
  std::optional<asio::ssl::stream<beast::tcp_stream&>> tls_;
  asio::steady_timer bell_;  // Never expires. Cancelling it wakes Sleep.
  std::optional<Crowd::Ticket> ticket_;
  // Bounded, because Beast waits for the end of a chunk's extensions however long they are.
  beast::flat_buffer input_{2 * kPieceBytes};
  size_t held_ = 0;  // This connection's part of Site::body_bytes.
  bool keep_alive_ = true;
  bool chunked_ = true;
  bool hung_up_ = false;
};

}  // namespace muster::server::gateway

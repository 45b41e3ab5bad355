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
#include "base/status.h"
#include "server/calls/public_reads.h"
#include "server/calls/status.h"
#include "server/gateway/aliases.h"
#include "server/gateway/body_parts.h"
#include "server/gateway/gateway.h"
#include "server/gateway/link_cookie.h"
#include "server/gateway/rpc_handler.h"
#include "server/gateway/trailers.h"
#include "server/limits/byte_quota.h"
#include "server/limits/connection_limiter.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"
#include "server/limits/request_size.h"
#include "server/limits/stream_quota.h"
#include "server/limits/traffic_limits.h"
#include "server/net/peer_key.h"

namespace muster::server::gateway {

namespace asio = boost::asio;
namespace beast = boost::beast;

// What the connections share.
struct SharedState {
  const HttpLimits limits;
  const StaticFiles static_files;
  GenericClient client;
  const std::function<std::string()> metrics;
  const CheckToken check_token;
  const TrustedProxies proxies;
  std::atomic<std::shared_ptr<asio::ssl::context>> tls;  // Null without TLS.

  ConnectionLimiter limiter{limits.connections, limits.connections_for_a_peer};
  std::atomic<int> active_requests = 0;
  std::atomic<int> token_checks = 0;  // That have not answered yet.
  StreamQuota calls{"calls on the web port", {limits.connections, limits.calls_for_a_token}};
  ByteQuota held_bytes{limits.held_bytes, limits.held_bytes / 2};
  BodyParts body_parts{held_bytes, limits.io_timeout};
};

// All its work is on its socket's strand. A broken or silent peer ends Run with an exception.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(SharedState& shared, asio::ip::tcp::socket socket)
      : shared_(shared), tcp_(std::move(socket)), wake_timer_(tcp_.get_executor()) {}

  ~HttpConnection() {
    if (slot_.has_value()) shared_.limiter.Release(*slot_);
  }

  asio::awaitable<void> Run() {
    const std::string neighbour = PeerKey(tcp_.socket().remote_endpoint().address());
    if (!CountAgainst(neighbour)) co_return;
    tcp_.socket().set_option(asio::ip::tcp::no_delay(true));
    // A watcher may be silent for days, and a phone leaves the network without closing its
    // connections.
    tcp_.socket().set_option(asio::socket_base::keep_alive(true));
    const int seconds = 120;
    setsockopt(tcp_.socket().native_handle(), IPPROTO_TCP, TCP_KEEPIDLE, &seconds, sizeof seconds);
    tls_context_ = shared_.tls;
    if (tls_context_ != nullptr) {
      tcp_.expires_after(shared_.limits.io_timeout);
      tls_.emplace(tcp_, *tls_context_);
      co_await tls_->async_handshake(asio::ssl::stream_base::server, asio::use_awaitable);
    }
    while (keep_alive_) {
      HttpRequest request;
      std::optional<HttpResponse> error_response = co_await Read(neighbour, request);
      if (error_response.has_value()) {
        keep_alive_ = false;
        co_await Send(*std::move(error_response));
        co_await Linger();
      } else {
        const ActiveRequest active(shared_);
        co_await Answer(std::move(request));
        ReleasePermits();
      }
    }
  }

 private:
  using Parser = beast::http::request_parser<beast::http::string_body>;

  static constexpr size_t kPieceBytes = size_t{64} << 10;

  struct ActiveRequest {
    explicit ActiveRequest(SharedState& shared) : count(shared.active_requests) { ++count; }
    ~ActiveRequest() { --count; }
    std::atomic<int>& count;
  };

  void SetBusy(bool busy) {
    if (slot_.has_value()) shared_.limiter.SetBusy(*slot_, busy);
  }

  // A proxy's connection counts against the client whose request it last carried.
  bool CountAgainst(const std::string& peer) {
    if (slot_.has_value() && peer == peer_) return true;
    if (slot_.has_value()) shared_.limiter.Release(*slot_);
    peer_ = peer;
    slot_ =
        shared_.limiter.Acquire(peer_, OnStrand([](HttpConnection& self) { self.tcp_.close(); }));
    return slot_.has_value();
  }

  // Gives an error response if the request cannot be read, or may not be. `neighbour` is the
  // PeerKey of the socket's other end.
  asio::awaitable<std::optional<HttpResponse>> Read(std::string neighbour, HttpRequest& request) {
    finish_ = nullptr;
    with_body_ = true;
    Parser parser;
    parser.header_limit(limits::kWebHeaderBytes);
    parser.body_limit(boost::none);  // Until the headers have said which method it is.
    tcp_.expires_after(shared_.limits.io_timeout);
    for (bool needs_input = input_.size() == 0; !parser.is_header_done(); needs_input = true) {
      if (needs_input) co_await Fill();
      const beast::error_code error = Feed(parser);
      if (error && error != beast::http::error::need_more) co_return Unreadable(error);
    }
    keep_alive_ = parser.get().keep_alive();
    chunked_ = parser.get().version() >= 11;
    request = HeadOf(parser.get());
    with_body_ = request.method != "HEAD";
    if (!CountAgainst(shared_.proxies.ClientOf(neighbour, request.Header("x-forwarded-for")))) {
      co_return TextError(503, "The server has too many connections.");
    }
    if (std::optional<Alias> alias = shared_.metrics ? std::nullopt : AliasOf(request)) {
      request = std::move(alias->request);
      finish_ = alias->finish;
    }
    request.peer = peer_;
    shared_.body_parts.DropAbandoned();

    const std::optional<ApiCall> call = shared_.metrics ? std::nullopt : ApiCall::Of(request);
    const uint64_t length = parser.content_length().value_or(0);
    const size_t most =
        std::min(shared_.limits.body_bytes, call.has_value() ? call->MostBodyBytes() : kPieceBytes);
    if (call.has_value()) {
      absl::Status admitted = ReadHeaders(request).status();
      if (admitted.ok() && call->NeedsToken()) {
        token_ = ParseBearerToken(request.Header("authorization"));
        admitted = CheckPublicUse(token_, *call->method);
        if (admitted.ok()) admitted = co_await CheckTokenIsLive();
      }
      if (admitted.ok() && length <= most) admitted = TakePermits(parser.chunked() ? most : length);
      if (!admitted.ok()) co_return call->protocol.Failure(CallStatusOf(admitted));
    }
    if (length > most) co_return TooLong(call, most);
    parser.body_limit(most);

    bool sent_continue = false;
    for (bool needs_input = input_.size() == 0; !parser.is_done();) {
      if (needs_input) {
        tcp_.expires_after(shared_.limits.io_timeout);
        if (!std::exchange(sent_continue, true) &&
            beast::iequals(parser.get()["expect"], "100-continue")) {
          co_await Write("HTTP/1.1 100 Continue\r\n\r\n");
        }
        co_await Fill();
      }
      const beast::error_code error = Feed(parser);
      needs_input = error == beast::http::error::need_more || input_.size() == 0;
      if (error == beast::http::error::body_limit) co_return TooLong(call, most);
      if (error && error != beast::http::error::need_more) co_return Unreadable(error);
    }
    if (finish_ == nullptr) request.body = std::move(parser.get().body());
    co_return std::nullopt;
  }

  beast::error_code Feed(Parser& parser) {
    beast::error_code error;
    input_.consume(parser.put(input_.data(), error));
    return error;
  }

  asio::awaitable<absl::Status> CheckTokenIsLive() {
    struct Check {
      absl::Status live;
      std::atomic<bool> answered = false;
    };
    const auto check = std::make_shared<Check>();
    const auto wake = OnStrand([](HttpConnection& self) { self.wake_timer_.cancel(); });
    ++shared_.token_checks;
    shared_.check_token(token_, peer_,
                        [check, wake, &checks = shared_.token_checks](absl::Status live) {
                          check->live = std::move(live);
                          check->answered = true;
                          wake();
                          --checks;
                        });
    while (!check->answered) co_await AwaitWake();
    co_return check->live;
  }

  // For one call, whose body may have `bytes`.
  absl::Status TakePermits(size_t bytes) {
    if (token_.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(call_permit_, shared_.calls.Acquire(token_));
    if (bytes <= kPieceBytes) return absl::OkStatus();  // So that uploads cannot stop play.
    RETURN_IF_ERROR(shared_.held_bytes.Check(token_, bytes));
    held_ = shared_.held_bytes.Hold(token_, bytes);
    return CheckFreeMemory(limits::kRequestMemoryBytes);
  }

  void ReleasePermits() {
    token_.clear();
    call_permit_ = held_ = nullptr;
  }

  static HttpResponse TooLong(const std::optional<ApiCall>& call, size_t most) {
    if (call.has_value() && most < limits::kRequestBytes && most == call->MostBodyBytes()) {
      return call->protocol.Failure(
          CallStatusOf(TooManyBytes(*call->method->input_type(), call->protocol.json)));
    }
    return TextError(413, absl::StrCat("A body may have ", most, " bytes."));
  }

  static HttpResponse Unreadable(const beast::error_code& error) {
    if (error == beast::http::error::header_limit) return TextError(431, "Too many headers.");
    return TextError(400, absl::StrCat("This port speaks HTTP/1.1: ", error.message(), "."));
  }

  static HttpRequest HeadOf(const Parser::value_type& message) {
    const auto target = message.target();
    const size_t mark = std::min(target.find('?'), target.size());
    HttpRequest request{.method = message.method_string(),
                        .path = target.substr(0, mark),
                        .query = target.substr(std::min(mark + 1, target.size()))};
    for (const auto& header : message) {
      request.headers[absl::AsciiStrToLower(std::string(header.name_string()))] = header.value();
    }
    return request;
  }

  asio::awaitable<void> Answer(HttpRequest request) {
    const std::optional<Protocol> protocol = Protocol::Of(request);
    if (shared_.metrics) {
      co_await Send(MetricsFor(request));
    } else if (IsLinkCookiePath(request.path)) {
      co_await Send(AnswerLinkCookie(request));
    } else if (request.method == "GET" || request.method == "HEAD") {
      co_await Send(shared_.static_files.Get(request));
    } else if (request.method != "POST") {
      HttpResponse reply = TextError(405, "Pages take GET, and the API takes POST.");
      reply.headers["allow"] = "GET, HEAD, POST";
      co_await Send(std::move(reply));
    } else if (!protocol.has_value()) {
      co_await Send(TextError(415,
                              "Send Content-Type: application/json, or another of Connect's "
                              "or gRPC-Web's types."));
    } else if (std::optional<HttpResponse> reply = TakePart(request)) {
      co_await Send(*std::move(reply));
    } else {
      co_await Forward(*protocol, std::move(request));
    }
  }

  // The reply to a part of a body, unless `request` now holds the whole.
  std::optional<HttpResponse> TakePart(HttpRequest& request) {
    const std::optional<ApiCall> call =
        request.Header(kPartHeader).empty() ? std::nullopt : ApiCall::Of(request);
    if (!call.has_value()) return std::nullopt;
    const absl::StatusOr<bool> whole = shared_.body_parts.Add(token_, *call, request);
    if (!whole.ok()) {
      HttpResponse refusal = call->protocol.Failure(CallStatusOf(whole.status()));
      // A stream's failure has no status of its own to tell this by.
      if (absl::IsAborted(whole.status())) refusal.headers[kPartHeader] = "missing";
      return refusal;
    }
    if (!*whole) return HttpResponse{.status = 202};
    held_ = shared_.held_bytes.Hold(token_, request.body.size());
    return std::nullopt;
  }

  HttpResponse MetricsFor(const HttpRequest& request) const {
    if (request.path != "/metrics") return TextError(404, "This port serves only /metrics.");
    return {.headers = {{"content-type", "text/plain; version=0.0.4; charset=utf-8"}},
            .body = shared_.metrics()};
  }

  asio::awaitable<void> Forward(Protocol protocol, HttpRequest request) {
    SetBusy(true);
    RpcHandler handler(shared_.client, protocol, std::move(request),
                       OnStrand([](HttpConnection& self) { self.wake_timer_.cancel(); }));
    std::optional<HttpResponse> reply;
    while (!(reply = handler.Begin()).has_value()) co_await AwaitWake();
    SetBusy(reply->streams);
    if (reply->streams) {
      keep_alive_ = false;
      DetectDisconnect();
      if (!chunked_) ResetOnClose(true);
    }
    co_await Send(*std::move(reply));
    while (!handler.done() && !disconnected_) {
      std::string more = handler.More();
      if (chunked_ && !more.empty())
        more = absl::StrCat(absl::Hex(more.size()), "\r\n", more, "\r\n");
      if (chunked_ && handler.done() && !handler.cut_short()) more += "0\r\n\r\n";
      if (!more.empty()) {
        co_await Write(std::move(more));
      } else if (!handler.done()) {
        co_await AwaitWake();
      }
    }
    if (!chunked_ && handler.cut_short()) tcp_.close();
    if (!chunked_ && handler.done() && !handler.cut_short()) ResetOnClose(false);
  }

  // In HTTP/1.0, which nginx speaks by default, only a reset tells that a stream was cut short.
  // This holds even if the process dies.
  void ResetOnClose(bool reset) { tcp_.socket().set_option(asio::socket_base::linger(reset, 0)); }

  // For any thread to call. It runs `act` on the strand, if the connection is still there.
  std::function<void()> OnStrand(void (*act)(HttpConnection&)) {
    return [weak = weak_from_this(), strand = tcp_.get_executor(), act] {
      asio::post(strand, [weak, act] {
        if (const auto self = weak.lock()) act(*self);
      });
    };
  }

  // A wake is never missed: it runs on the strand, so never between a poll of the handler and this
  // wait.
  asio::awaitable<void> AwaitWake() {
    beast::error_code cancelled;
    wake_timer_.expires_at(asio::steady_timer::time_point::max());
    co_await wake_timer_.async_wait(asio::redirect_error(asio::use_awaitable, cancelled));
  }

  // A stream is the last reply on its connection, so all that can still come in is the end. It
  // peeks, since a bare wait can be woken by the request's own bytes after they have been read.
  void DetectDisconnect() {
    const auto byte = std::make_shared<char>();
    tcp_.socket().async_receive(asio::buffer(byte.get(), 1), asio::socket_base::message_peek,
                                [byte, weak = weak_from_this()](const beast::error_code&, size_t) {
                                  if (const auto self = weak.lock()) {
                                    self->disconnected_ = true;
                                    self->wake_timer_.cancel();
                                  }
                                });
  }

  asio::awaitable<void> Send(HttpResponse reply) {
    AddSafetyHeaders(reply.headers);
    if (finish_ != nullptr) finish_(reply);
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
    for (const std::string& cookie : reply.cookies)
      absl::StrAppend(&bytes, "set-cookie: ", cookie, "\r\n");
    bytes += "\r\n";
    if (with_body_) bytes += std::exchange(reply.body, {});
    co_await Write(std::move(bytes));
  }

  // Closing on unread bytes would reset the connection, and the peer would lose the error response.
  asio::awaitable<void> Linger() {
    ReleasePermits();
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

  // A token that has left too much unread loses the connection.
  asio::awaitable<void> Write(std::string bytes) {
    if (!token_.empty() && bytes.size() > kPieceBytes) {
      held_ = nullptr;
      if (!shared_.held_bytes.Check(token_, bytes.size()).ok()) tcp_.close();
      held_ = shared_.held_bytes.Hold(token_, bytes.size());
    }
    for (asio::const_buffer rest = asio::buffer(bytes); rest.size() > 0;) {
      tcp_.expires_after(shared_.limits.io_timeout);
      if (tls_.has_value()) {
        rest += co_await tls_->async_write_some(rest, asio::use_awaitable);
      } else {
        rest += co_await tcp_.async_write_some(rest, asio::use_awaitable);
      }
    }
  }

  SharedState& shared_;
  beast::tcp_stream tcp_;
  std::shared_ptr<asio::ssl::context> tls_context_;
  std::optional<asio::ssl::stream<beast::tcp_stream&>> tls_;
  asio::steady_timer wake_timer_;  // Never expires. Cancelling it ends AwaitWake.
  std::optional<ConnectionLimiter::SlotId> slot_;
  // Bounded, because Beast waits for the end of a chunk's extensions however long they are.
  beast::flat_buffer input_{2 * kPieceBytes};
  std::string peer_;
  // These five are those of the request in hand.
  decltype(Alias::finish) finish_ = nullptr;  // Null unless it is an alias.
  bool with_body_ = true;
  std::string token_;
  Permit call_permit_;
  Permit held_;
  bool keep_alive_ = true;
  bool chunked_ = true;
  bool disconnected_ = false;
};

}  // namespace muster::server::gateway

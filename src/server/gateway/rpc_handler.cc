#include "server/gateway/rpc_handler.h"

#include <new>
#include <utility>

#include "base/status.h"
#include "server/gateway/trailers.h"
#include "server/limits/out_of_memory.h"

namespace muster::server::gateway {

Relay::Relay(Forwarder& forwarder, const Dialect& dialect, Request request,
             std::function<void()> wake)
    : dialect_(dialect), gzip_(request.AcceptsGzip()) {
  try {
    const absl::Status started = Start(forwarder, std::move(request), std::move(wake));
    if (!started.ok()) ending_ = EndingOf(started);
  } catch (const std::bad_alloc&) {
    ending_ = EndingOf(RanOutOfMemory());
  }
}

absl::Status Relay::Start(Forwarder& forwarder, Request request, std::function<void()> wake) {
  ASSIGN_OR_RETURN(method_, MethodAt(request.path));
  ASSIGN_OR_RETURN(CallRequest call, dialect_.Read(*method_, request));
  call_ = forwarder.Start(std::move(call), std::move(wake));
  return absl::OkStatus();
}

std::optional<Reply> Relay::Begin() {
  // The headers wait for the service's, so that a watcher who has them can miss no later entry.
  if (!ending_.has_value() && method_->server_streaming() && call_->begun()) {
    // nginx would otherwise hold back each entry and heartbeat until its buffer is full.
    return Reply{.headers = {{"content-type", dialect_.content_type}, {"x-accel-buffering", "no"}},
                 .streams = true};
  }
  Collect();
  if (!ending_.has_value()) return std::nullopt;
  done_ = true;
  return Whole();
}

std::string Relay::More() {
  Collect();
  done_ = ending_.has_value();
  if (done_) body_ += dialect_.LastFrame(*ending_);
  return std::exchange(body_, {});
}

void Relay::Collect() {
  if (ending_.has_value()) return;
  if (std::optional<std::string> reply = call_->Take()) {
    const absl::StatusOr<std::string> bytes = dialect_.Write(*method_, *std::move(reply));
    if (!bytes.ok()) {
      ending_ = EndingOf(bytes.status());
      return;
    }
    body_ += *bytes;
  }
  ending_ = call_->ending();
}

Reply Relay::Whole() {
  constexpr size_t kWorthPacking = 1400;
  Reply reply{.headers = {{"content-type", dialect_.content_type}}, .body = std::move(body_)};
  if (dialect_.protocol != Dialect::Protocol::kConnectUnary) {
    reply.body += dialect_.LastFrame(*ending_);
  } else if (ending_->code != 0) {
    reply = dialect_.Failure(*ending_);
  }
  if (gzip_ && reply.body.size() > kWorthPacking) {
    reply.headers["content-encoding"] = "gzip";
    reply.body = Gzip(reply.body);
  }
  return reply;
}

}  // namespace muster::server::gateway

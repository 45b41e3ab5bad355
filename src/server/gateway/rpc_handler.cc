#include "server/gateway/rpc_handler.h"

#include <new>
#include <utility>

#include "base/status.h"
#include "server/gateway/trailers.h"
#include "server/limits/out_of_memory.h"

namespace muster::server::gateway {

RpcHandler::RpcHandler(GenericClient& client, const Protocol& protocol, HttpRequest request,
                       std::function<void()> wake)
    : protocol_(protocol), gzip_(request.AcceptsGzip()) {
  try {
    const absl::Status started = Start(client, std::move(request), std::move(wake));
    if (!started.ok()) status_ = CallStatusOf(started);
  } catch (const std::bad_alloc&) {
    status_ = CallStatusOf(RanOutOfMemory());
  }
}

absl::Status RpcHandler::Start(GenericClient& client, HttpRequest request,
                               std::function<void()> wake) {
  ASSIGN_OR_RETURN(method_, MethodAt(request.path));
  protocol_ = protocol_.For(*method_);
  ASSIGN_OR_RETURN(CallRequest call, protocol_.Read(*method_, request));
  call_ = client.Start(std::move(call), std::move(wake));
  return absl::OkStatus();
}

std::optional<HttpResponse> RpcHandler::Begin() {
  // The headers wait for the service's, so that a watcher who has them can miss no later entry.
  if (!status_.has_value() && method_->server_streaming() && call_->begun()) {
    // nginx would otherwise hold back each entry and heartbeat until its buffer is full.
    return HttpResponse{
        .headers = {{"content-type", protocol_.content_type}, {"x-accel-buffering", "no"}},
        .streams = true};
  }
  Collect();
  if (!status_.has_value()) return std::nullopt;
  done_ = true;
  return WholeResponse();
}

std::string RpcHandler::More() {
  Collect();
  done_ = status_.has_value();
  if (done_) body_ += protocol_.LastFrame(*status_);
  return std::exchange(body_, {});
}

void RpcHandler::Collect() {
  if (status_.has_value()) return;
  if (std::optional<std::string> reply = call_->Take()) {
    const absl::StatusOr<std::string> bytes = protocol_.Write(*method_, *std::move(reply));
    if (!bytes.ok()) {
      status_ = CallStatusOf(bytes.status());
      return;
    }
    body_ += *bytes;
  }
  status_ = call_->status();
}

HttpResponse RpcHandler::WholeResponse() {
  constexpr size_t kWorthPacking = 1400;
  HttpResponse reply{.headers = {{"content-type", protocol_.content_type}},
                     .body = std::move(body_)};
  if (protocol_.has_frames()) {
    reply.body += protocol_.LastFrame(*status_);
  } else if (status_->code != 0) {
    reply = protocol_.Failure(*status_);
  }
  if (gzip_ && reply.body.size() > kWorthPacking) {
    reply.headers["content-encoding"] = "gzip";
    reply.body = Gzip(reply.body);
  }
  return reply;
}

}  // namespace muster::server::gateway

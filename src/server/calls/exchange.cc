#include "server/calls/exchange.h"

#include <future>
#include <utility>

#include "base/status.h"

namespace muster::server {
namespace {

// Calls `start` with a function, and waits for that to be given a result.
template <typename Result, typename Start>
Result AwaitResult(const Start& start) {
  auto promised = std::make_shared<std::promise<Result>>();
  std::future<Result> result = promised->get_future();
  start([promised = std::move(promised)](Result given) { promised->set_value(std::move(given)); });
  return result.get();
}

}  // namespace

absl::StatusOr<bool> Exchange::ReadNext(google::protobuf::Message& request) {
  auto incoming =
      AwaitResult<std::optional<Incoming>>([&](auto done) { call_.Read(std::move(done)); });
  if (!incoming.has_value()) return false;
  RETURN_IF_ERROR(incoming->ParseInto(request));
  return true;
}

absl::Status Exchange::Read(google::protobuf::Message& request) {
  ASSIGN_OR_RETURN(const bool came, ReadNext(request));
  return came ? absl::OkStatus() : NoRequest();
}

absl::Status Exchange::Write(const google::protobuf::Message& response) {
  const bool sent = AwaitResult<bool>(
      [&](auto done) { call_.Write(response.SerializeAsString(), std::move(done)); });
  return sent ? absl::OkStatus() : CallerHasGone();
}

}  // namespace muster::server

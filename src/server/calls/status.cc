#include "server/calls/status.h"

#include <exception>
#include <new>
#include <typeinfo>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "muster/refusal.h"
#include "server/limits/out_of_memory.h"
#include "server/telemetry/logging.h"
#include "text/unicode.h"

namespace muster::server {

Refusal ServerIsStopping() {
  return {absl::StatusCode::kUnavailable, kStopping, "the server is stopping"};
}

std::string ParseBearerToken(absl::string_view authorization) {
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return "";
  return std::string(absl::StripAsciiWhitespace(authorization.substr(kScheme.size())));
}

absl::string_view HeaderOf(const grpc::ServerContextBase& context, const char* name) {
  const auto [first, end] = context.client_metadata().equal_range(name);
  if (first == end) return "";
  const grpc::string_ref last = std::prev(end)->second;
  return {last.data(), last.size()};
}

grpc::Status ToGrpc(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
  v1::Refusal refusal = DetailOf(status);
  if (absl::IsInternal(status)) {
    // The words of a bug could quote a secret.
    LogEvent(Level::kError, "bug", {{"reason", refusal.reason()}});
  } else if (refusal.reason() == kOutOfMemory) {
    LogEvent(Level::kError, "out_of_memory");
  } else if ((absl::IsDataLoss(status) || absl::IsUnavailable(status)) &&
             refusal.reason() != kStopping) {
    LogEvent(Level::kError, "store_failed",
             {{"reason", refusal.reason()}, {"message", refusal.sentence()}});
  }

  // A client drops a call whose trailers pass 8 KiB once encoded, and the refusal with it.
  v1::StatusDetails details;
  details.set_code(static_cast<int>(status.code()));
  details.set_message(Shortened(refusal.sentence(), 400));
  refusal.set_sentence(Shortened(refusal.sentence(), 2500));
  refusal.set_hint(Shortened(refusal.hint(), 800));
  refusal.set_field(Shortened(refusal.field(), 200));
  details.add_details()->PackFrom(refusal);
  return {static_cast<grpc::StatusCode>(status.code()), details.message(),
          details.SerializeAsString()};
}

absl::Status CatchExceptions(absl::FunctionRef<absl::Status()> work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return RanOutOfMemory();
  } catch (const std::exception& error) {
    // Its text could hold a secret, so no one gets that.
    LogEvent(Level::kError, "exception", {{"type", typeid(error).name()}});
    return Refusal(absl::StatusCode::kInternal, "SERVER_FAULT",
                   "the server met a bug, and gave up this request")
        .Try("reporting this, with the server's log");
  }
}

}  // namespace muster::server

#include "server/gateway/trailers.h"

#include <google/protobuf/util/json_util.h>

#include <boost/json/parse.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/grammar/lut_chars.hpp>
#include <boost/url/grammar/vchars.hpp>
#include <iterator>
#include <optional>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "json/json.h"
#include "muster/v1/error.pb.h"
#include "server/calls/status.h"
#include "server/limits/request_size.h"

namespace muster::server::gateway {
namespace {

struct ConnectCode {
  const char* name;
  int http_status;
};

// In the order of gRPC's codes.
constexpr ConnectCode kConnectCodes[] = {
    {"ok", 200},
    {"canceled", 499},
    {"unknown", 500},
    {"invalid_argument", 400},
    {"deadline_exceeded", 504},
    {"not_found", 404},
    {"already_exists", 409},
    {"permission_denied", 403},
    {"resource_exhausted", 429},
    {"failed_precondition", 400},
    {"aborted", 409},
    {"out_of_range", 400},
    {"unimplemented", 501},
    {"internal", 500},
    {"unavailable", 503},
    {"data_loss", 500},
    {"unauthenticated", 401},
};

const ConnectCode& ConnectCodeOf(const CallStatus& status) {
  const bool known = status.code >= 0 && status.code < std::ssize(kConnectCodes);
  return kConnectCodes[known ? status.code : grpc::StatusCode::UNKNOWN];
}

std::optional<v1::Refusal> RefusalIn(const CallStatus& status) {
  v1::StatusDetails details;
  v1::Refusal refusal;
  if (!details.ParseFromString(status.details) || details.details().empty() ||
      !details.details(0).UnpackTo(&refusal)) {
    return std::nullopt;
  }
  return refusal;
}

// Connect asks for protobuf's own mapping here.
JsonValue DebugJson(const v1::Refusal& refusal) {
  std::string json;
  if (!google::protobuf::util::MessageToJsonString(refusal, &json).ok()) return JsonObject();
  return boost::json::parse(json);
}

std::string UnpaddedBase64(absl::string_view bytes) {
  std::string text = absl::Base64Escape(bytes);
  while (text.ends_with('=')) text.pop_back();
  return text;
}

}  // namespace

CallStatus CallStatusOf(const absl::Status& status) {
  const grpc::Status sent = ToGrpc(status);
  return {sent.error_code(), sent.error_message(), sent.error_details()};
}

int HttpStatusOf(const CallStatus& status) {
  // Connect's own 429 would tell a caller to send the same again.
  const std::optional<v1::Refusal> refusal = RefusalIn(status);
  if (refusal.has_value() && refusal->reason() == kRequestTooLarge) return 413;
  return ConnectCodeOf(status).http_status;
}

std::string ConnectError(const CallStatus& status) {
  JsonObject json = {{"code", ConnectCodeOf(status).name}, {"message", status.message}};
  if (const std::optional<v1::Refusal> refusal = RefusalIn(status)) {
    json["details"].emplace_array().push_back(
        JsonObject{{"type", refusal->GetTypeName()},
                   {"value", UnpaddedBase64(refusal->SerializeAsString())},
                   {"debug", DebugJson(*refusal)}});
  }
  return JsonText(json);
}

std::string GrpcWebTrailers(const CallStatus& status) {
  std::string trailers = absl::StrCat("grpc-status: ", status.code, "\r\n");
  if (!status.message.empty()) {
    namespace grammar = boost::urls::grammar;
    constexpr auto kUnescaped = grammar::lut_chars(grammar::vchars) + " " - "%";
    absl::StrAppend(&trailers, "grpc-message: ", boost::urls::encode(status.message, kUnescaped),
                    "\r\n");
  }
  if (!status.details.empty()) {
    absl::StrAppend(&trailers, "grpc-status-details-bin: ", UnpaddedBase64(status.details), "\r\n");
  }
  return trailers;
}

}  // namespace muster::server::gateway

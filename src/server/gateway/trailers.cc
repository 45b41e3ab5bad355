#include "server/gateway/trailers.h"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <iterator>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "muster/v1/error.pb.h"
#include "server/limits/request_size.h"
#include "server/services/status.h"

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

std::string JsonOr(const google::protobuf::Message& message, const char* otherwise) {
  std::string json;
  return google::protobuf::util::MessageToJsonString(message, &json).ok() ? json : otherwise;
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
  google::protobuf::Value message;
  message.set_string_value(status.message);
  std::string json = absl::StrFormat(R"({"code":"%s","message":%s)", ConnectCodeOf(status).name,
                                     JsonOr(message, R"("")"));
  if (const std::optional<v1::Refusal> refusal = RefusalIn(status)) {
    absl::StrAppendFormat(&json, R"(,"details":[{"type":"%s","value":"%s","debug":%s}])",
                          refusal->GetTypeName(), UnpaddedBase64(refusal->SerializeAsString()),
                          JsonOr(*refusal, "{}"));
  }
  return json + "}";
}

std::string GrpcWebTrailers(const CallStatus& status) {
  std::string trailers = absl::StrCat("grpc-status: ", status.code, "\r\n");
  if (!status.message.empty()) {
    trailers += "grpc-message: ";
    for (const unsigned char byte : status.message) {
      const bool plain = absl::ascii_isprint(byte) && byte != '%';
      trailers += plain ? absl::StrFormat("%c", byte) : absl::StrFormat("%%%02X", byte);
    }
    trailers += "\r\n";
  }
  if (!status.details.empty()) {
    absl::StrAppend(&trailers, "grpc-status-details-bin: ", UnpaddedBase64(status.details), "\r\n");
  }
  return trailers;
}

}  // namespace muster::server::gateway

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

const ConnectCode& ConnectCodeOf(const Ending& ending) {
  const bool known = ending.code >= 0 && ending.code < std::ssize(kConnectCodes);
  return kConnectCodes[known ? ending.code : grpc::StatusCode::UNKNOWN];
}

std::optional<v1::Refusal> RefusalIn(const Ending& ending) {
  v1::StatusDetails details;
  v1::Refusal refusal;
  if (!details.ParseFromString(ending.details) || details.details().empty() ||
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

Ending EndingOf(const absl::Status& status) {
  const grpc::Status sent = ToGrpc(status);
  return {sent.error_code(), sent.error_message(), sent.error_details()};
}

int HttpStatusOf(const Ending& ending) {
  // Connect's own 429 would tell a caller to send the same again.
  const std::optional<v1::Refusal> refusal = RefusalIn(ending);
  if (refusal.has_value() && refusal->reason() == kRequestTooLarge) return 413;
  return ConnectCodeOf(ending).http_status;
}

std::string ConnectError(const Ending& ending) {
  google::protobuf::Value message;
  message.set_string_value(ending.message);
  std::string json = absl::StrFormat(R"({"code":"%s","message":%s)", ConnectCodeOf(ending).name,
                                     JsonOr(message, R"("")"));
  if (const std::optional<v1::Refusal> refusal = RefusalIn(ending)) {
    absl::StrAppendFormat(&json, R"(,"details":[{"type":"%s","value":"%s","debug":%s}])",
                          refusal->GetTypeName(), UnpaddedBase64(refusal->SerializeAsString()),
                          JsonOr(*refusal, "{}"));
  }
  return json + "}";
}

std::string GrpcWebTrailers(const Ending& ending) {
  std::string trailers = absl::StrCat("grpc-status: ", ending.code, "\r\n");
  if (!ending.message.empty()) {
    trailers += "grpc-message: ";
    for (const unsigned char byte : ending.message) {
      const bool plain = absl::ascii_isprint(byte) && byte != '%';
      trailers += plain ? absl::StrFormat("%c", byte) : absl::StrFormat("%%%02X", byte);
    }
    trailers += "\r\n";
  }
  if (!ending.details.empty()) {
    absl::StrAppend(&trailers, "grpc-status-details-bin: ", UnpaddedBase64(ending.details), "\r\n");
  }
  return trailers;
}

}  // namespace muster::server::gateway

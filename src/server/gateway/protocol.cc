#include "server/gateway/protocol.h"

#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "muster/v1/notification_service.pb.h"
#include "muster/v1/server_service.pb.h"
#include "server/gateway/reply_json.h"
#include "server/gateway/trailers.h"
#include "server/limits/request_size.h"
#include "server/limits/traffic_limits.h"

namespace muster::server::gateway {
namespace {

namespace pb = google::protobuf;
using Kind = Protocol::Kind;

constexpr Protocol kProtocols[] = {
    {"application/proto", Kind::kConnectUnary, false},
    {"application/json", Kind::kConnectUnary, true},
    {"application/connect+proto", Kind::kConnectStream, false},
    {"application/connect+json", Kind::kConnectStream, true},
    {"application/grpc-web", Kind::kGrpcWeb, false},
    {"application/grpc-web+proto", Kind::kGrpcWeb, false},
    {"application/grpc-web+json", Kind::kGrpcWeb, true},
};

// A frame is a byte of flags, a length of four bytes with the highest first, and that many bytes.
constexpr size_t kFrameHeadBytes = 5;
constexpr char kConnectEndFlag = '\x02';
constexpr char kGrpcWebEndFlag = '\x80';
constexpr size_t kMostFrames = 4096;

std::string Frame(char flags, absl::string_view content) {
  std::string frame(kFrameHeadBytes, flags);
  boost::endian::store_big_u32(reinterpret_cast<unsigned char*>(&frame[1]),
                               static_cast<uint32_t>(content.size()));
  return frame.append(content.data(), content.size());
}

absl::Status NoCompression() {
  return Refusal(absl::StatusCode::kUnimplemented, "COMPRESSED_REQUEST",
                 "a request may not be compressed");
}

absl::StatusOr<std::vector<std::string>> Unframe(absl::string_view body) {
  std::vector<std::string> messages;
  while (!body.empty()) {
    const auto* head = reinterpret_cast<const unsigned char*>(body.data());
    const size_t length = body.size() < kFrameHeadBytes ? 0 : boost::endian::load_big_u32(head + 1);
    if (body.size() < kFrameHeadBytes + length) {
      return Invalid("BAD_FRAME", "the body ends in the middle of a frame")
          .Try("a byte of flags and four of length before each message");
    }
    if (body[0] != 0) return NoCompression();
    if (messages.size() == kMostFrames) {
      return Invalid("BAD_FRAME", "the body has more than ", kMostFrames, " frames");
    }
    messages.emplace_back(body.substr(kFrameHeadBytes, length));
    body.remove_prefix(kFrameHeadBytes + length);
  }
  return messages;
}

std::unique_ptr<pb::Message> Blank(const pb::Descriptor* type) {
  return std::unique_ptr<pb::Message>(
      pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

absl::StatusOr<std::string> BinaryFromJson(const pb::Descriptor* type, const std::string& json) {
  RETURN_IF_ERROR(CheckJsonRequest(*type, json));
  static pb::util::TypeResolver* const resolver = pb::util::NewTypeResolverForDescriptorPool(
      "type.googleapis.com", pb::DescriptorPool::generated_pool());
  std::string binary;
  const auto read = pb::util::JsonToBinaryString(
      resolver, "type.googleapis.com/" + type->full_name(),
      json.empty() ? pb::StringPiece("{}") : pb::StringPiece(json), &binary);
  if (read.ok()) return binary;
  // The parser quotes the input on later lines, and may cut it in mid-character.
  constexpr size_t kMostQuoted = 1000;
  const std::string why = read.message().substr(0, kMostQuoted).as_string();
  return Invalid("BAD_JSON", "the body is not a ", type->name(),
                 " in JSON: ", absl::CHexEscape(why.substr(0, why.find('\n'))));
}

// Connect gives milliseconds, and gRPC-Web a number with a letter for its unit.
absl::StatusOr<std::optional<std::chrono::milliseconds>> TimeoutOf(const HttpRequest& request) {
  constexpr absl::string_view kUnits = "HMSmun";
  constexpr double kMilliseconds[] = {3.6e6, 6e4, 1e3, 1, 1e-3, 1e-6};
  constexpr double kLongest = 1e10;
  std::string text(request.Header("grpc-timeout"));
  if (const auto plain = request.Header("connect-timeout-ms"); !plain.empty()) {
    text = absl::StrCat(plain, "m");
  }
  if (text.empty()) return std::nullopt;
  const size_t unit = kUnits.find(text.back());
  uint64_t count = 0;
  if (unit == kUnits.npos || !absl::SimpleAtoi(text.substr(0, text.size() - 1), &count)) {
    return Invalid("BAD_TIMEOUT", "the timeout header is not a whole number of a known unit");
  }
  return std::chrono::milliseconds(
      static_cast<int64_t>(std::min(static_cast<double>(count) * kMilliseconds[unit], kLongest)));
}

}  // namespace

std::optional<Protocol> Protocol::Of(const HttpRequest& request) {
  const absl::string_view header = request.Header("content-type");
  const absl::string_view type = absl::StripAsciiWhitespace(header.substr(0, header.find(';')));
  for (const Protocol& protocol : kProtocols) {
    if (absl::EqualsIgnoreCase(type, protocol.content_type)) return protocol;
  }
  return std::nullopt;
}

Protocol Protocol::For(const pb::MethodDescriptor& method) const {
  if (has_frames() || !json || !method.server_streaming() || method.client_streaming())
    return *this;
  // A backup's last reply says what it lacks, which bare bytes would hide.
  const pb::Descriptor& reply = *method.output_type();
  if (reply.FindFieldByName("chunk") != nullptr && &reply != v1::BackupResponse::descriptor()) {
    return {"application/octet-stream", Kind::kFile, true};
  }
  return {"application/x-ndjson", Kind::kJsonLines, true};
}

absl::StatusOr<CallRequest> ReadHeaders(const HttpRequest& request) {
  CallRequest call{.path = request.path,
                   .authorization = std::string(request.Header("authorization")),
                   .peer = request.peer};
  // gRPC ends the process on a header that it cannot send.
  if (!std::ranges::all_of(call.authorization, absl::ascii_isprint)) {
    return Invalid("BAD_HEADER", "the authorization header is not printable ASCII");
  }
  const absl::string_view coding = request.Header("content-encoding");
  if (!coding.empty() && coding != "identity") return NoCompression();
  ASSIGN_OR_RETURN(call.timeout, TimeoutOf(request));
  return call;
}

absl::StatusOr<CallRequest> Protocol::Read(const pb::MethodDescriptor& method,
                                           HttpRequest& request) const {
  ASSIGN_OR_RETURN(CallRequest call, ReadHeaders(request));
  if (has_frames()) {
    ASSIGN_OR_RETURN(call.messages, Unframe(std::exchange(request.body, {})));
  } else if (kind == Kind::kConnectUnary &&
             (method.client_streaming() || method.server_streaming())) {
    return Invalid("NEEDS_FRAMES", method.name(), " is a stream, so its messages go in frames")
        .Try("the content type application/connect+json or application/connect+proto");
  } else {
    call.messages.push_back(std::exchange(request.body, {}));
  }
  if (!method.client_streaming() && call.messages.size() != 1) {
    return Invalid("BAD_FRAME", method.name(), " takes one message, not ", call.messages.size());
  }
  for (std::string& message : call.messages) {
    if (!json) break;
    ASSIGN_OR_RETURN(message, BinaryFromJson(method.input_type(), message));
  }
  return call;
}

absl::StatusOr<std::string> Protocol::Write(const pb::MethodDescriptor& method,
                                            std::string reply) const {
  if (json) {
    const auto message = Blank(method.output_type());
    const bool parsed = message->ParseFromString(std::exchange(reply, {}));
    if (parsed && kind == Kind::kFile) {
      return message->GetReflection()->GetString(*message,
                                                 method.output_type()->FindFieldByName("chunk"));
    }
    if (!parsed || !AppendJson(*message, reply)) {
      return absl::InternalError(absl::StrCat("the reply of ", method.name(), " has no JSON form"));
    }
  }
  if (kind == Kind::kJsonLines) reply += '\n';
  return has_frames() ? Frame(0, reply) : std::move(reply);
}

std::string Protocol::LastFrame(const CallStatus& status) const {
  if (kind == Kind::kGrpcWeb) return Frame(kGrpcWebEndFlag, GrpcWebTrailers(status));
  const std::string end =
      status.code == 0 ? "{}" : absl::StrCat(R"({"error":)", ConnectError(status), "}");
  if (has_frames()) return Frame(kConnectEndFlag, end);
  return kind == Kind::kJsonLines && status.code != 0 ? end + "\n" : "";
}

HttpResponse Protocol::Failure(const CallStatus& status) const {
  if (has_frames()) return {.headers = {{"content-type", content_type}}, .body = LastFrame(status)};
  return {.status = HttpStatusOf(status),
          .headers = {{"content-type", "application/json"}},
          .body = ConnectError(status)};
}

std::optional<ApiCall> ApiCall::Of(const HttpRequest& request) {
  const absl::StatusOr<const pb::MethodDescriptor*> method = MethodAt(request.path);
  const std::optional<Protocol> protocol = Protocol::Of(request);
  if (request.method != "POST" || !method.ok() || !protocol.has_value()) return std::nullopt;
  return ApiCall{*method, *protocol};
}

bool ApiCall::NeedsToken() const {
  return method->input_type() != v1::GetServerRequest::descriptor() &&
         method->input_type() != v1::GetCalendarRequest::descriptor();
}

size_t ApiCall::MostBodyBytes() const {
  if (method->client_streaming()) return limits::kRequestBytes;
  const size_t framing = protocol.has_frames() ? kFrameHeadBytes : 0;
  return MostBytesOf(*method->input_type(), protocol.json) + framing;
}

absl::StatusOr<const pb::MethodDescriptor*> MethodAt(const std::string& path) {
  const std::vector<std::string> parts = absl::StrSplit(path, '/');
  if (parts.size() == 3 && parts[0].empty() && parts[1].starts_with("muster.")) {
    const auto* service = pb::DescriptorPool::generated_pool()->FindServiceByName(parts[1]);
    const auto* method = service == nullptr ? nullptr : service->FindMethodByName(parts[2]);
    if (method != nullptr) return method;
  }
  return Refusal(absl::StatusCode::kUnimplemented, "UNKNOWN_METHOD", "there is no such method")
      .TryTyping("a path like /muster.v1.PlayService/GetView");
}

}  // namespace muster::server::gateway

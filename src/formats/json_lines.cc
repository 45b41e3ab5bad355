// WriteJsonLines. Protobuf's own JSON would put every amount in quotes and every hash in base 64.
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/arguments.h"
#include "base/status.h"
#include "formats/exports.h"
#include "google/protobuf/util/time_util.h"

namespace muster {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::string JsonString(absl::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      json += {'\\', c};
    } else if (c == '\n') {
      json += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ') {
      absl::StrAppendFormat(&json, "\\u%04x", c);
    } else {
      json += c;
    }
  }
  return json + "\"";
}

std::string JsonOf(const Message& message);

// `index` is the item of a repeated field, or -1.
std::string JsonValue(const Message& message, const FieldDescriptor& field, int index) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  switch (field.type()) {
    case FieldDescriptor::TYPE_MESSAGE:
      return JsonOf(index < 0 ? reflection.GetMessage(message, &field)
                              : reflection.GetRepeatedMessage(message, &field, index));
    case FieldDescriptor::TYPE_BYTES:
      return JsonString(absl::BytesToHexString(ValueOf(message, field, index)));
    case FieldDescriptor::TYPE_STRING:
    case FieldDescriptor::TYPE_ENUM:
      return JsonString(ValueOf(message, field, index));
    default:
      const std::string plain = ValueOf(message, field, index);
      return plain.empty() ? "null" : plain;
  }
}

std::string JsonObject(const Message& message, std::vector<std::string> members) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (int f = 0; f < message.GetDescriptor()->field_count(); ++f) {
    const FieldDescriptor& field = *message.GetDescriptor()->field(f);
    const std::string key = JsonString(field.name()) + ":";
    if (field.is_repeated()) {
      std::vector<std::string> items(reflection.FieldSize(message, &field));
      for (int i = 0; i < std::ssize(items); ++i) items[i] = JsonValue(message, field, i);
      members.push_back(absl::StrCat(key, "[", absl::StrJoin(items, ","), "]"));
    } else if (!field.has_presence() || reflection.HasField(message, &field)) {
      members.push_back(key + JsonValue(message, field, -1));
    }
  }
  return absl::StrCat("{", absl::StrJoin(members, ","), "}");
}

std::string JsonOf(const Message& message) {
  using google::protobuf::DynamicCastToGenerated;
  if (const auto* time = DynamicCastToGenerated<google::protobuf::Timestamp>(&message)) {
    return JsonString(google::protobuf::util::TimeUtil::ToString(*time));
  }
  if (const auto* any = DynamicCastToGenerated<google::protobuf::Any>(&message)) {
    if (const auto inner = Unpack(*any)) {
      return JsonObject(*inner, {"\"@type\":" + JsonString(inner->GetTypeName())});
    }
  }
  return JsonObject(message, {});
}

}  // namespace

absl::Status WriteJsonLines(const VisibleLog& visible_log, ByteSink sink) {
  for (int64_t number = 1; number <= visible_log.head; ++number) {
    RETURN_IF_ERROR(sink(JsonOf(visible_log.entry(number)) + "\n"));
  }
  return absl::OkStatus();
}

}  // namespace muster

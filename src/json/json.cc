#include "json/json.h"

#include <algorithm>
#include <boost/json/serialize.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/util/time_util.h"
#include "text/proto_names.h"
#include "text/unicode.h"

namespace muster {
namespace {

namespace pb = google::protobuf;

// `index` is the item of a repeated field.
JsonValue FieldToJson(const pb::Message& message, const pb::FieldDescriptor* field, int index,
                      const JsonOptions& options) {
  const pb::Reflection& in = *message.GetReflection();
#define VALUE(Type)                                                   \
  (field->is_repeated() ? in.GetRepeated##Type(message, field, index) \
                        : in.Get##Type(message, field))
  switch (field->cpp_type()) {
    case pb::FieldDescriptor::CPPTYPE_INT32:
      return VALUE(Int32);
    case pb::FieldDescriptor::CPPTYPE_INT64:
      return VALUE(Int64);
    case pb::FieldDescriptor::CPPTYPE_UINT32:
      return VALUE(UInt32);
    case pb::FieldDescriptor::CPPTYPE_UINT64:
      return VALUE(UInt64);
    case pb::FieldDescriptor::CPPTYPE_FLOAT:
      return VALUE(Float);
    case pb::FieldDescriptor::CPPTYPE_DOUBLE:
      return VALUE(Double);
    case pb::FieldDescriptor::CPPTYPE_BOOL:
      return VALUE(Bool);
    case pb::FieldDescriptor::CPPTYPE_ENUM:
      if (options.blank_unspecified && VALUE(EnumValue) == 0) return "";
      return boost::json::string(IdOfEnum(*field->enum_type(), VALUE(EnumValue)));
    case pb::FieldDescriptor::CPPTYPE_STRING:
      if (field->type() == pb::FieldDescriptor::TYPE_STRING) {
        return boost::json::string(VALUE(String));
      }
      return boost::json::string(absl::BytesToHexString(VALUE(String)));
    case pb::FieldDescriptor::CPPTYPE_MESSAGE:
      return MessageToJson(VALUE(Message), options);
  }
#undef VALUE
  return nullptr;
}

void AddFieldsToJson(const pb::Message& message, const JsonOptions& options, JsonObject& object) {
  const pb::Reflection& in = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const pb::FieldDescriptor* field = message.GetDescriptor()->field(i);
    if (field->name() == "next_page_token") continue;  // A list is written with all its pages.
    if (field->is_repeated()) {
      JsonArray& items = object[field->name()].emplace_array();
      for (int item = 0; item < in.FieldSize(message, field); ++item) {
        items.push_back(FieldToJson(message, field, item, options));
      }
    } else if (!field->has_presence() || in.HasField(message, field)) {
      object[field->name()] = FieldToJson(message, field, 0, options);
    }
  }
}

}  // namespace

JsonValue MessageToJson(const pb::Message& message, const JsonOptions& options) {
  if (options.custom != nullptr) {
    if (std::optional<JsonValue> custom = options.custom(message)) return *std::move(custom);
  }
  if (const auto* time = pb::DynamicCastToGenerated<pb::Timestamp>(&message)) {
    return boost::json::string(pb::util::TimeUtil::ToString(*time));
  }
  JsonObject object;
  if (const auto* any = pb::DynamicCastToGenerated<pb::Any>(&message)) {
    object["@type"] = PackedTypeName(*any);
    if (const auto inner = Unpack(*any)) {
      AddFieldsToJson(*inner, options, object);
    } else {
      // A newer server may send a type that this program was built without.
      object["bytes"] = absl::BytesToHexString(any->value());
    }
  } else {
    AddFieldsToJson(message, options, object);
  }
  return object;
}

std::string JsonText(const JsonValue& value) {
  // Muster's output has a short escape only for a line break. The first pair passes over an escaped
  // backslash, so that a letter after it is left alone.
  std::string json = absl::StrReplaceAll(boost::json::serialize(value), {{R"(\\)", R"(\\)"},
                                                                         {R"(\b)", R"(\u0008)"},
                                                                         {R"(\t)", R"(\u0009)"},
                                                                         {R"(\f)", R"(\u000c)"},
                                                                         {R"(\r)", R"(\u000d)"}});
  if (std::ranges::all_of(json, absl::ascii_isprint)) return json;
  // Boost escapes only what JSON requires, which leaves DEL, the C1 controls and direction marks.
  std::string safe;
  for (const char32_t point : CodePoints(json)) {
    safe += IsControl(point)
                ? absl::StrCat("\\u", absl::Hex(static_cast<uint32_t>(point), absl::kZeroPad4))
                : ToUtf8(point);
  }
  return safe;
}

}  // namespace muster

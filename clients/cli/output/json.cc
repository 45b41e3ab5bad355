#include "cli/output/json.h"

#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "cli/crypto.h"
#include "cli/output/text.h"
#include "google/protobuf/any.pb.h"
#include "google/protobuf/util/time_util.h"
#include "muster/v1/view.pb.h"

namespace muster::cli {
namespace {

namespace pb = google::protobuf;

// One value of a field: item `index` of a repeated one.
std::string ValueJson(const pb::Message& message, const pb::FieldDescriptor* field, int index) {
  const pb::Reflection& in = *message.GetReflection();
#define VALUE(Type)                                                   \
  (field->is_repeated() ? in.GetRepeated##Type(message, field, index) \
                        : in.Get##Type(message, field))
  switch (field->cpp_type()) {
    case pb::FieldDescriptor::CPPTYPE_INT32:
      return absl::StrCat(VALUE(Int32));
    case pb::FieldDescriptor::CPPTYPE_INT64:
      return absl::StrCat(VALUE(Int64));
    case pb::FieldDescriptor::CPPTYPE_UINT32:
      return absl::StrCat(VALUE(UInt32));
    case pb::FieldDescriptor::CPPTYPE_UINT64:
      return absl::StrCat(VALUE(UInt64));
    case pb::FieldDescriptor::CPPTYPE_FLOAT:
      return absl::StrCat(VALUE(Float));
    case pb::FieldDescriptor::CPPTYPE_DOUBLE:
      return absl::StrCat(VALUE(Double));
    case pb::FieldDescriptor::CPPTYPE_BOOL:
      return VALUE(Bool) ? "true" : "false";
    case pb::FieldDescriptor::CPPTYPE_ENUM:
      return JsonString(IdOf(*VALUE(Enum)));
    case pb::FieldDescriptor::CPPTYPE_STRING:
      return JsonString(field->type() == pb::FieldDescriptor::TYPE_BYTES ? Hex(VALUE(String))
                                                                         : VALUE(String));
    case pb::FieldDescriptor::CPPTYPE_MESSAGE:
      return Json(VALUE(Message));
  }
#undef VALUE
  return "null";
}

std::string CellJson(const v1::Cell& cell) {
  if (cell.has_number()) return absl::StrCat(cell.number());
  return cell.has_text() ? JsonString(cell.text()) : "null";
}

std::string TableJson(const v1::Table& table) {
  std::vector<std::string> columns;
  for (const v1::Column& column : table.columns()) columns.push_back(JsonString(column.key()));
  std::vector<std::string> rows;
  for (const v1::Row& row : table.rows()) {
    JsonMembers cells;
    for (int i = 0; i < std::min(row.cells_size(), table.columns_size()); ++i) {
      cells.emplace_back(table.columns(i).key(), CellJson(row.cells(i)));
    }
    rows.push_back(JsonObject(cells));
  }
  return JsonObject({{"key", JsonString(table.key())},
                     {"title", JsonString(table.title())},
                     {"columns", JsonArray(columns)},
                     {"rows", JsonArray(rows)}});
}

// A newer server may send a type that this client was built without; its bytes go out as they are.
std::string AnyJson(const pb::Any& any) {
  const std::string name = any.type_url().substr(any.type_url().rfind('/') + 1);
  JsonMembers members = {{"bytes", JsonString(Hex(any.value()))}};
  if (const auto* type = pb::DescriptorPool::generated_pool()->FindMessageTypeByName(name)) {
    const std::unique_ptr<pb::Message> inner(
        pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
    if (inner->ParseFromString(any.value())) members = MembersOf(*inner);
  }
  members.emplace(members.begin(), "@type", JsonString(name));
  return JsonObject(members);
}

}  // namespace

std::string JsonString(absl::string_view text) {
  std::string json = "\"";
  for (const char32_t point : Decoded(text)) {
    if (point == U'\n') {
      json += "\\n";
    } else if (IsControl(point)) {
      absl::StrAppend(&json, "\\u", absl::Hex(static_cast<uint32_t>(point), absl::kZeroPad4));
    } else {
      absl::StrAppend(&json, point == U'"' || point == U'\\' ? "\\" : "", Encoded(point));
    }
  }
  return json + "\"";
}

std::string JsonArray(const std::vector<std::string>& values) {
  return absl::StrCat("[", absl::StrJoin(values, ","), "]");
}

std::string JsonObject(const JsonMembers& members) {
  const auto write = [](std::string* json, const auto& member) {
    absl::StrAppend(json, JsonString(member.first), ":", member.second);
  };
  return absl::StrCat("{", absl::StrJoin(members, ",", write), "}");
}

JsonMembers MembersOf(const pb::Message& message) {
  const pb::Descriptor& type = *message.GetDescriptor();
  const pb::Reflection& in = *message.GetReflection();
  JsonMembers members;
  for (int i = 0; i < type.field_count(); ++i) {
    const pb::FieldDescriptor* field = type.field(i);
    if (field->name() == "next_page_token") continue;  // The client has fetched every page.
    if (field->is_repeated()) {
      std::vector<std::string> items(in.FieldSize(message, field));
      for (int j = 0; j < std::ssize(items); ++j) items[j] = ValueJson(message, field, j);
      members.emplace_back(field->name(), JsonArray(items));
    } else if (!field->has_presence() || in.HasField(message, field)) {
      members.emplace_back(field->name(), ValueJson(message, field, 0));
    }
  }
  return members;
}

std::string Json(const pb::Message& message) {
  if (const auto* cell = pb::DynamicCastToGenerated<v1::Cell>(&message)) return CellJson(*cell);
  if (const auto* table = pb::DynamicCastToGenerated<v1::Table>(&message)) return TableJson(*table);
  if (const auto* any = pb::DynamicCastToGenerated<pb::Any>(&message)) return AnyJson(*any);
  if (const auto* time = pb::DynamicCastToGenerated<pb::Timestamp>(&message)) {
    return JsonString(pb::util::TimeUtil::ToString(*time));
  }
  return JsonObject(MembersOf(message));
}

std::string IdOf(const pb::EnumValueDescriptor& value) {
  std::string prefix;
  for (const char letter : value.type()->name()) {
    if (absl::ascii_isupper(letter) && !prefix.empty()) prefix += '_';
    prefix += absl::ascii_toupper(letter);
  }
  const absl::string_view name = absl::StripPrefix(value.name(), prefix + "_");
  return absl::StrReplaceAll(absl::AsciiStrToLower(name), {{"_", "-"}});
}

}  // namespace muster::cli

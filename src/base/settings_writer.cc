// WriteSettings. It lays the file out itself because toml++ would sort the keys, and the order of a
// message's fields is the order that reads well.
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/settings.h"
#include "base/settings_file.h"
#include "google/protobuf/reflection.h"
#include "muster/v1/options.pb.h"

namespace muster {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// A section is laid over the preset's, so it must state even what is empty. A row starts blank.
enum class Blanks { kStated, kLeftOut };

std::string TomlString(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

// A text of several lines is written as it stands, if TOML's marks for that allow it.
std::string TomlText(const std::string& text) {
  const bool as_it_stands = absl::StrContains(text, '\n') && !absl::StrContains(text, "'''") &&
                            !absl::StrContains(text, '\r') && !text.ends_with('\'');
  return as_it_stands ? absl::StrCat("'''\n", text, "'''") : TomlString(text);
}

// No system's defaults have rules or examples, so a file need not say that it has none.
bool IsOfRules(const FieldDescriptor& field) {
  const v1::SettingRole role = field.options().GetExtension(v1::setting).role();
  return role == v1::SETTING_ROLE_RULES || role == v1::SETTING_ROLE_SCRIPT ||
         field.message_type() == v1::Example::descriptor();
}

std::vector<const FieldDescriptor*> FieldsToWrite(const Message& message, Blanks blanks) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    if (field->message_type() == google::protobuf::Any::descriptor()) continue;  // The sections.
    if (field->message_type() == v1::ScriptLines::descriptor()) continue;
    const bool set = field->is_repeated() ? reflection.FieldSize(message, field) > 0
                                          : reflection.HasField(message, field);
    const bool zero = IsRequired(*field) && !ValueOf(message, *field).empty();
    if (set || zero || (blanks == Blanks::kStated && !IsOfRules(*field))) fields.push_back(field);
  }
  return fields;
}

std::string InlineField(const Message& message, const FieldDescriptor& field);

// `{ gold = 1, wood = "size * 2" }`, for a message that is only a list of scripts by id.
std::optional<std::string> InlinePrices(const Message& message) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  if (type.field_count() != 1 ||
      !type.field(0)->options().GetExtension(v1::setting).takes_other_keys())
    return std::nullopt;
  std::vector<std::string> pairs;
  for (const Message& row :
       message.GetReflection()->GetRepeatedFieldRef<Message>(message, type.field(0))) {
    const std::string id = ValueOf(row, *row.GetDescriptor()->field(0));
    const std::string amount = ValueOf(row, *row.GetDescriptor()->field(1));
    pairs.push_back(absl::StrCat(std::ranges::all_of(id, absl::ascii_isalnum) ? id : TomlString(id),
                                 " = ", TomlString(amount)));
  }
  return absl::StrCat("{ ", absl::StrJoin(pairs, ", "), " }");
}

std::string InlineTable(const Message& row) {
  if (std::optional<std::string> prices = InlinePrices(row)) return *prices;
  std::vector<std::string> pairs;
  for (const FieldDescriptor* field : FieldsToWrite(row, Blanks::kLeftOut)) {
    pairs.push_back(absl::StrCat(field->name(), " = ", InlineField(row, *field)));
  }
  return pairs.empty() ? "{}" : absl::StrCat("{ ", absl::StrJoin(pairs, ", "), " }");
}

// `index` is the item of a repeated field, or -1.
std::string InlineValue(const Message& message, const FieldDescriptor& field, int index) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return InlineTable(index < 0 ? reflection.GetMessage(message, &field)
                                   : reflection.GetRepeatedMessage(message, &field, index));
    case FieldDescriptor::CPPTYPE_STRING:
    case FieldDescriptor::CPPTYPE_ENUM:
      return TomlText(ValueOf(message, field, index));
    default:
      return ValueOf(message, field, index);
  }
}

std::vector<std::string> InlineItems(const Message& message, const FieldDescriptor& field) {
  std::vector<std::string> items(message.GetReflection()->FieldSize(message, &field));
  for (int i = 0; i < std::ssize(items); ++i) items[i] = InlineValue(message, field, i);
  return items;
}

std::string InlineField(const Message& message, const FieldDescriptor& field) {
  if (field.is_repeated()) return "[" + absl::StrJoin(InlineItems(message, field), ", ") + "]";
  if (field.has_presence() && !message.GetReflection()->HasField(message, &field)) return R"("")";
  return InlineValue(message, field, -1);
}

// The keys of a table whose header has been written, and then the tables within it.
std::string TableBody(const Message& message, const std::string& prefix, Blanks blanks) {
  constexpr size_t kWidestRow = 96;
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::string keys;
  std::string tables;
  for (const FieldDescriptor* field : FieldsToWrite(message, blanks)) {
    const std::string path = prefix + field->name();
    const bool nested = field->message_type() != nullptr;
    const auto rows =
        nested && field->is_repeated() ? InlineItems(message, *field) : std::vector<std::string>();
    const auto is_short = [](const std::string& row) {
      return row.size() <= kWidestRow && !absl::StrContains(row, '\n');
    };
    if (nested && !field->is_repeated() && reflection.HasField(message, field) &&
        !InlinePrices(reflection.GetMessage(message, field))) {
      absl::StrAppend(&tables, "\n[", path, "]\n",
                      TableBody(reflection.GetMessage(message, field), path + ".", blanks));
    } else if (rows.empty()) {
      absl::StrAppend(&keys, field->name(), " = ", InlineField(message, *field), "\n");
    } else if (std::ranges::all_of(rows, is_short)) {
      absl::StrAppend(&keys, field->name(), " = [\n  ", absl::StrJoin(rows, ",\n  "), ",\n]\n");
    } else {
      for (int i = 0; i < std::ssize(rows); ++i) {
        const Message& row = reflection.GetRepeatedMessage(message, field, i);
        absl::StrAppend(&tables, "\n[[", path, "]]\n",
                        TableBody(row, path + ".", Blanks::kLeftOut));
      }
    }
  }
  return keys + tables;
}

}  // namespace

std::string WriteSettings(const v1::Settings& settings) {
  std::string file = TableBody(settings, "", Blanks::kStated);
  for (const google::protobuf::Any& packed : settings.sections()) {
    const std::string name = SectionName(packed);
    if (const auto section = Unpack(packed)) {
      absl::StrAppend(&file, "\n[", name, "]\n", TableBody(*section, name + ".", Blanks::kStated));
    } else {
      absl::StrAppend(&file, "\n# This release cannot read the section [", name, "].\n");
    }
  }
  return file;
}

}  // namespace muster

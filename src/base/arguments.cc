#include "base/arguments.h"

#include <algorithm>
#include <limits>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "google/protobuf/reflection.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/v1/options.pb.h"
#include "muster/v1/settings.pb.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// Takes "1100" and "1,100".
absl::StatusOr<int64_t> ReadNumber(const std::string& text) {
  int64_t number = 0;
  const std::string digits = absl::StrReplaceAll(text, {{",", ""}});
  if (!absl::SimpleAtoi(digits, &number) ||
      (digits != text && text != Grouped(number) && text != Signed(number))) {
    return Invalid("NOT_A_NUMBER", Quoted(text), " is not a whole number");
  }
  if (number > limits::kPoints || number < -limits::kPoints) {
    return Invalid("OUT_OF_RANGE", Quoted(text), " is too large")
        .Try("a number up to ", Grouped(limits::kPoints));
  }
  return number;
}

absl::StatusOr<bool> ReadFlag(const std::string& text) {
  bool flag = false;
  if (absl::SimpleAtob(text, &flag)) return flag;
  return Invalid("NOT_A_FLAG", Quoted(text), " is neither true nor false");
}

absl::StatusOr<int> ReadEnum(const std::string& text, const FieldDescriptor& field) {
  const google::protobuf::EnumDescriptor& type = *field.enum_type();
  std::vector<Named> values;
  for (int i = 1; i < type.value_count(); ++i) values.push_back({IdOf(*type.value(i))});
  ASSIGN_OR_RETURN(const std::string id,
                   MatchName(text, values, absl::StrReplaceAll(field.name(), {{"_", " "}})));
  const auto place = std::ranges::find(values, id, &Named::id) - values.begin();
  return type.value(static_cast<int>(place) + 1)->number();
}

// The row that `name` means: its number, or its id.
absl::StatusOr<int> FindRow(const Message& message, const FieldDescriptor& field,
                            const std::string& name) {
  if (int row = 0; absl::SimpleAtoi(name, &row)) {
    if (row >= 0 && row < limits::kRows) return row;
    return Invalid("OUT_OF_RANGE", "rows are numbered from 0 to ", limits::kRows - 1);
  }
  const FieldDescriptor* id = field.message_type()->FindFieldByName("id");
  if (id == nullptr) {
    return Invalid("BAD_KEY", field.name(), " has numbered rows")
        .TryTyping(field.name(), ".0.", field.message_type()->field(0)->name());
  }
  std::vector<Named> rows;
  const Reflection& reflection = *message.GetReflection();
  rows.reserve(reflection.FieldSize(message, &field));
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    rows.push_back({ValueOf(reflection.GetRepeatedMessage(message, &field, i), *id)});
  }
  ASSIGN_OR_RETURN(const std::string found, MatchName(name, rows, "row of " + field.name()));
  return static_cast<int>(std::ranges::find(rows, found, &Named::id) - rows.begin());
}

// The list that follows the field which holds a command's verb.
const FieldDescriptor* DeclaredFieldsOf(const FieldDescriptor& verb) {
  return verb.containing_type()->field(verb.index() + 1);
}

// Only the rules know whether there is such a field.
absl::Status SetDeclaredField(const v1::Argument& argument, const FieldDescriptor& verb,
                              Message& message) {
  RETURN_IF_ERROR(CheckNote(argument.value(), "the value"));
  const auto fields = message.GetReflection()->GetMutableRepeatedFieldRef<v1::Argument>(
      &message, DeclaredFieldsOf(verb));
  if (fields.size() >= limits::kRows)
    return Invalid("OUT_OF_RANGE", "a command has at most ", limits::kRows, " fields");
  v1::Argument scratch;
  for (int i = fields.size() - 1; i >= 0; --i) {
    if (!SameName(fields.Get(i, &scratch).key(), argument.key())) continue;
    fields.SwapElements(i, fields.size() - 1);
    fields.RemoveLast();
  }
  if (!argument.value().empty()) fields.Add(argument);
  return absl::OkStatus();
}

bool IsAssigned(const google::protobuf::Descriptor& type, const std::string& key) {
  const FieldDescriptor* field = type.FindFieldByName(key);
  return field != nullptr && field->options().GetExtension(v1::assigned);
}

// Sets fields one at a time. Rows are removed at the end, so that their numbers hold until then.
class Setter {
 public:
  absl::Status Set(absl::Span<const std::string> path, const std::string& value, Message& message) {
    ASSIGN_OR_RETURN(const FieldDescriptor* field, FindField(*message.GetDescriptor(), path[0]));
    path.remove_prefix(1);
    const Reflection& reflection = *message.GetReflection();
    if (field->message_type() == nullptr) {
      if (!path.empty()) return Invalid("BAD_KEY", field->name(), " has no fields of its own");
      return SetWhole(value, *field, message);
    }
    if (path.empty()) {
      if (!value.empty()) return NeedsField(*field, field->is_repeated() ? ".0." : ".");
      cleared_.push_back({&message, field});
      return absl::OkStatus();
    }
    if (!field->is_repeated()) return Set(path, value, *reflection.MutableMessage(&message, field));

    ASSIGN_OR_RETURN(const int index, FindRow(message, *field, path[0]));
    while (reflection.FieldSize(message, field) <= index) {
      const std::string words = absl::StrCat("row ", reflection.FieldSize(message, field) + 1,
                                             " of the ", KeyInWords(field->name()));
      skipped_.emplace_back(reflection.AddMessage(&message, field), words);
    }
    Message* row = reflection.MutableRepeatedMessage(&message, field, index);
    if (path.size() == 1) {
      if (!value.empty()) return NeedsField(*field, "." + path[0] + ".");
      cleared_.push_back({&message, field, row});
      return absl::OkStatus();
    }
    std::erase_if(skipped_, [row](const auto& skipped) { return skipped.first == row; });
    return Set(path.subspan(1), value, *row);
  }

  absl::Status Finish() {
    if (!skipped_.empty()) {
      return Invalid("BAD_KEY", skipped_.front().second, " is missing")
          .TryTyping("numbering the rows 0, 1, 2 with no gap");
    }
    // What is taken out stays alive until the end, since a later removal may lie inside it.
    std::vector<std::unique_ptr<Message>> removed;
    for (const auto& [owner, field, row] : cleared_) {
      const Reflection& reflection = *owner->GetReflection();
      if (!field->is_repeated()) {
        removed.emplace_back(reflection.ReleaseMessage(owner, field));
        continue;
      }
      for (int i = reflection.FieldSize(*owner, field) - 1; i >= 0; --i) {
        if (row != nullptr && &reflection.GetRepeatedMessage(*owner, field, i) != row) continue;
        for (int j = i + 1; j < reflection.FieldSize(*owner, field); ++j) {
          reflection.SwapElements(owner, field, j - 1, j);
        }
        removed.emplace_back(reflection.ReleaseLast(owner, field));
      }
    }
    return absl::OkStatus();
  }

 private:
  struct Clearing {
    Message* owner = nullptr;
    const FieldDescriptor* field = nullptr;
    const Message* row = nullptr;  // Null for the whole field.
  };

  static absl::Status NeedsField(const FieldDescriptor& field, const std::string& joint) {
    return Invalid("BAD_KEY", field.name(), " has fields of its own")
        .TryTyping(field.name(), joint, field.message_type()->field(0)->name());
  }

  static absl::Status SetWhole(const std::string& value, const FieldDescriptor& field,
                               Message& message) {
    message.GetReflection()->ClearField(&message, &field);
    if (value.empty()) return absl::OkStatus();
    if (!field.is_repeated()) return SetValue(value, field, message);
    for (const absl::string_view item : absl::StrSplit(value, ',', absl::SkipWhitespace())) {
      RETURN_IF_ERROR(SetValue(std::string(absl::StripAsciiWhitespace(item)), field, message));
    }
    return absl::OkStatus();
  }

  // Rows that were made only to reach a later one, each with its name.
  std::vector<std::pair<const Message*, std::string>> skipped_;
  std::vector<Clearing> cleared_;
};

void ListArguments(const Message& message, const std::string& prefix, Arguments& arguments) {
  const Reflection& reflection = *message.GetReflection();
  for (int f = 0; f < message.GetDescriptor()->field_count(); ++f) {
    const FieldDescriptor& field = *message.GetDescriptor()->field(f);
    if (field.options().GetExtension(v1::holds_verb)) {
      for (const v1::Argument& declared :
           reflection.GetRepeatedFieldRef<v1::Argument>(message, DeclaredFieldsOf(field)))
        *arguments.Add() = declared;
      ++f;
      continue;
    }
    if (field.message_type() == v1::Settings::descriptor()) continue;  // They are a file's worth.
    const std::string key = prefix + field.name();
    const int rows = field.is_repeated() ? reflection.FieldSize(message, &field) : 0;
    if (field.message_type() != nullptr) {
      for (int i = 0; i < rows; ++i) {
        const std::string row = absl::StrCat(key, ".", i, ".");
        const int before = arguments.size();
        ListArguments(reflection.GetRepeatedMessage(message, &field, i), row, arguments);
        if (arguments.size() > before) continue;
        // A row with nothing in it is still a row.
        arguments.Add(MakeArgument(row + field.message_type()->field(0)->name(), ""));
      }
      if (!field.is_repeated() && reflection.HasField(message, &field)) {
        ListArguments(reflection.GetMessage(message, &field), key + ".", arguments);
      }
    } else if (field.is_repeated()) {
      std::vector<std::string> items(rows);
      for (int i = 0; i < rows; ++i) items[i] = ValueOf(message, field, i);
      if (rows > 0) arguments.Add(MakeArgument(key, absl::StrJoin(items, ",")));
    } else if (IsRequired(field) || reflection.HasField(message, &field)) {
      arguments.Add(MakeArgument(key, ValueOf(message, field)));
    }
  }
}

}  // namespace

v1::Argument MakeArgument(const std::string& key, const std::string& value) {
  v1::Argument argument;
  argument.set_key(key);
  argument.set_value(value);
  return argument;
}

absl::Status SetArguments(const Arguments& arguments, Message& message) {
  Setter setter;
  const FieldDescriptor* verb = VerbField(*message.GetDescriptor());
  std::set<std::string> keys;
  for (const v1::Argument& argument : arguments) {
    RETURN_IF_ERROR(CheckName(argument.key(), "a key"));
    if (!keys.insert(IdFrom(argument.key())).second) {
      return Invalid("REPEATED_KEY", argument.key(), " is given twice").Field(argument.key());
    }
    const std::vector<std::string> path = absl::StrSplit(argument.key(), '.');
    const absl::Status set = verb == nullptr || IsAssigned(*message.GetDescriptor(), argument.key())
                                 ? setter.Set(path, argument.value(), message)
                                 : SetDeclaredField(argument, *verb, message);
    if (!set.ok()) {
      return Refusal(set).Prefix(argument.key() + ": ").Field(argument.key());
    }
  }
  return setter.Finish();
}

absl::Status SetValue(const std::string& text, const FieldDescriptor& field, Message& message) {
  const Reflection& reflection = *message.GetReflection();
  const auto store = [&](auto set, auto add, const auto& value) {
    (reflection.*(field.is_repeated() ? add : set))(&message, &field, value);
    return absl::OkStatus();
  };
  if (field.is_repeated() && reflection.FieldSize(message, &field) >= limits::kRows) {
    return Invalid("OUT_OF_RANGE", "a list has at most ", limits::kRows, " items");
  }
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      RETURN_IF_ERROR(CheckNote(text, "the value"));
      return store(&Reflection::SetString, &Reflection::AddString, text);
    case FieldDescriptor::CPPTYPE_INT32: {
      ASSIGN_OR_RETURN(const int64_t number, ReadNumber(text));
      return store(&Reflection::SetInt32, &Reflection::AddInt32, static_cast<int32_t>(number));
    }
    case FieldDescriptor::CPPTYPE_INT64: {
      ASSIGN_OR_RETURN(const int64_t number, ReadNumber(text));
      return store(&Reflection::SetInt64, &Reflection::AddInt64, number);
    }
    case FieldDescriptor::CPPTYPE_BOOL: {
      ASSIGN_OR_RETURN(const bool flag, ReadFlag(text));
      return store(&Reflection::SetBool, &Reflection::AddBool, flag);
    }
    case FieldDescriptor::CPPTYPE_ENUM: {
      ASSIGN_OR_RETURN(const int number, ReadEnum(text, field));
      return store(&Reflection::SetEnumValue, &Reflection::AddEnumValue, number);
    }
    default:
      return Invalid("BAD_KEY", field.name(), " cannot be set from text");
  }
}

std::string ValueOf(const Message& message, const FieldDescriptor& field, int index) {
  const Reflection& reflection = *message.GetReflection();
  const auto get = [&](auto single, auto item) {
    return index < 0 ? (reflection.*single)(message, &field)
                     : (reflection.*item)(message, &field, index);
  };
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      return get(&Reflection::GetString, &Reflection::GetRepeatedString);
    case FieldDescriptor::CPPTYPE_INT32:
      return absl::StrCat(get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
    case FieldDescriptor::CPPTYPE_INT64:
      return absl::StrCat(get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64));
    case FieldDescriptor::CPPTYPE_BOOL:
      return get(&Reflection::GetBool, &Reflection::GetRepeatedBool) ? "true" : "false";
    case FieldDescriptor::CPPTYPE_ENUM: {
      const int number = get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue);
      return number == 0 ? "" : IdOfEnum(*field.enum_type(), number);
    }
    default:
      return "";
  }
}

Arguments ArgumentsOf(const Message& message) {
  Arguments arguments;
  ListArguments(message, "", arguments);
  return arguments;
}

bool IsRequired(const FieldDescriptor& field) {
  return !field.is_repeated() && !field.has_presence() &&
         field.cpp_type() != FieldDescriptor::CPPTYPE_BOOL &&
         !field.options().GetExtension(v1::may_be_blank) &&
         !field.options().GetExtension(v1::holds_verb);
}

absl::StatusOr<const FieldDescriptor*> FindField(const google::protobuf::Descriptor& type,
                                                 absl::string_view name) {
  if (const FieldDescriptor* field = type.FindFieldByName(std::string(name))) return field;
  std::vector<Named> fields(type.field_count());
  for (int i = 0; i < type.field_count(); ++i) fields[i].id = type.field(i)->name();
  ASSIGN_OR_RETURN(const std::string found, MatchName(name, fields, "field"));
  return type.FindFieldByName(found);
}

const FieldDescriptor* ChosenMember(const Message& envelope) {
  const google::protobuf::Descriptor& type = *envelope.GetDescriptor();
  if (type.real_oneof_decl_count() == 0) return nullptr;
  return envelope.GetReflection()->GetOneofFieldDescriptor(envelope, type.oneof_decl(0));
}

std::string VerbIn(const Message& envelope) {
  const FieldDescriptor& member = *ChosenMember(envelope);
  const FieldDescriptor* own = VerbField(*member.message_type());
  return own == nullptr ? IdOf(member)
                        : ValueOf(envelope.GetReflection()->GetMessage(envelope, &member), *own);
}

const FieldDescriptor* VerbField(const google::protobuf::Descriptor& type) {
  const bool has_one =
      type.field_count() > 0 && type.field(0)->options().GetExtension(v1::holds_verb);
  return has_one ? type.field(0) : nullptr;
}

}  // namespace muster

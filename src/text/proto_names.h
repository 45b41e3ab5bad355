// The names by which protobuf's enum values, fields and message types appear in text.
#pragma once

#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "google/protobuf/any.pb.h"
#include "google/protobuf/message.h"

namespace muster {

// ROLL_SOURCE_TYPED gives `typed`, and the field `begin_turn` gives `begin-turn`.
std::string IdOf(const google::protobuf::EnumValueDescriptor& value);
std::string IdOf(const google::protobuf::FieldDescriptor& field);

// A number that this release does not know is written in digits.
std::string IdOfEnum(const google::protobuf::EnumDescriptor& type, int number);

template <typename Enum>
std::string IdOfEnum(Enum value) {
  return IdOfEnum(*google::protobuf::GetEnumDescriptor<Enum>(), value);
}

// An empty message of the type with this full name, or null if the program has no such type.
std::unique_ptr<google::protobuf::Message> NewMessage(const std::string& type_name);

// The full name of the type inside `any`.
std::string PackedTypeName(const google::protobuf::Any& any);

// The message inside `any`, or null if its type is unknown or it does not parse.
std::unique_ptr<google::protobuf::Message> Unpack(const google::protobuf::Any& any);
// The same, but `arena` owns it.
const google::protobuf::Message* Unpack(const google::protobuf::Any& any,
                                        google::protobuf::Arena& arena);

// The empty message with this full name or type URL, or null if there is none.
const google::protobuf::Message* PrototypeOf(absl::string_view type_name);

}  // namespace muster

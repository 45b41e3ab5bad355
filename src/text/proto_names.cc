#include "text/proto_names.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

namespace muster {

std::string IdOf(const google::protobuf::EnumValueDescriptor& value) {
  // Every value has the prefix that the zero value has before UNSPECIFIED.
  const size_t prefix = value.type()->value(0)->name().rfind('_') + 1;
  return absl::StrReplaceAll(absl::AsciiStrToLower(value.name().substr(prefix)), {{"_", "-"}});
}

std::string IdOf(const google::protobuf::FieldDescriptor& field) {
  return absl::StrReplaceAll(field.name(), {{"_", "-"}});
}

std::string IdOfEnum(const google::protobuf::EnumDescriptor& type, int number) {
  const google::protobuf::EnumValueDescriptor* value = type.FindValueByNumber(number);
  return value == nullptr ? std::to_string(number) : IdOf(*value);
}

std::unique_ptr<google::protobuf::Message> NewMessage(const std::string& type_name) {
  const auto* type =
      google::protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(type_name);
  if (type == nullptr) return nullptr;
  return std::unique_ptr<google::protobuf::Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

std::string PackedTypeName(const google::protobuf::Any& any) {
  return any.type_url().substr(any.type_url().rfind('/') + 1);
}

std::unique_ptr<google::protobuf::Message> Unpack(const google::protobuf::Any& any) {
  auto message = NewMessage(PackedTypeName(any));
  if (message == nullptr || !message->ParseFromString(any.value())) return nullptr;
  return message;
}

}  // namespace muster

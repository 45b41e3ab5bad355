#include "text/proto_names.h"

#include "absl/container/flat_hash_map.h"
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

const google::protobuf::Message* PrototypeOf(absl::string_view type_name) {
  // The pool and the factory each take a lock.
  thread_local absl::flat_hash_map<absl::string_view, const google::protobuf::Message*> known;
  type_name.remove_prefix(type_name.rfind('/') + 1);
  if (const auto found = known.find(type_name); found != known.end()) return found->second;
  const auto* type = google::protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(
      std::string(type_name));
  if (type == nullptr) return nullptr;
  return known[type->full_name()] =
             google::protobuf::MessageFactory::generated_factory()->GetPrototype(type);
}

std::unique_ptr<google::protobuf::Message> NewMessage(const std::string& type_name) {
  const google::protobuf::Message* prototype = PrototypeOf(type_name);
  return std::unique_ptr<google::protobuf::Message>(prototype ? prototype->New() : nullptr);
}

std::string PackedTypeName(const google::protobuf::Any& any) {
  return any.type_url().substr(any.type_url().rfind('/') + 1);
}

std::unique_ptr<google::protobuf::Message> Unpack(const google::protobuf::Any& any) {
  auto message = NewMessage(any.type_url());
  if (message == nullptr || !message->ParseFromString(any.value())) return nullptr;
  return message;
}

const google::protobuf::Message* Unpack(const google::protobuf::Any& any,
                                        google::protobuf::Arena& arena) {
  const google::protobuf::Message* prototype = PrototypeOf(any.type_url());
  google::protobuf::Message* message = prototype ? prototype->New(&arena) : nullptr;
  return message != nullptr && message->ParseFromString(any.value()) ? message : nullptr;
}

}  // namespace muster

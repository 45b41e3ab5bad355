#include "server/gateway/reply_json.h"

#include <google/protobuf/util/json_util.h>

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace muster::server::gateway {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// To print zeros, protobuf builds a tree of some eighty times the message's bytes. So a message
// that is larger than this is printed a part at a time.
constexpr size_t kMostPrintedAtOnce = size_t{512} << 10;

bool AppendWhole(const Message& message, std::string& json) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  std::string printed;
  if (!google::protobuf::util::MessageToJsonString(message, &printed, options).ok()) return false;
  json += printed;
  return true;
}

bool AppendMessagesOf(const FieldDescriptor& field, Message& message, std::string& json) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (!field.is_repeated()) return AppendJson(*reflection.MutableMessage(&message, &field), json);
  json += '[';
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    if (i > 0) json += ',';
    if (!AppendJson(*reflection.MutableRepeatedMessage(&message, &field, i), json)) return false;
  }
  json += ']';
  return true;
}

}  // namespace

bool AppendJson(Message& reply, std::string& json) {
  if (reply.ByteSizeLong() <= kMostPrintedAtOnce ||
      reply.GetDescriptor()->well_known_type() !=
          google::protobuf::Descriptor::WELLKNOWNTYPE_UNSPECIFIED) {
    return AppendWhole(reply, json);
  }
  std::vector<const FieldDescriptor*> fields;
  reply.GetReflection()->ListFields(reply, &fields);
  std::vector<std::string> empty_lists;
  json += '{';
  for (const FieldDescriptor* field : fields) {
    if (field->message_type() == nullptr || field->is_map()) continue;
    const std::string key = absl::StrCat("\"", field->json_name(), "\":");
    json += key;
    if (!AppendMessagesOf(*field, reply, json)) return false;
    json += ',';
    reply.GetReflection()->ClearField(&reply, field);
    if (field->is_repeated()) empty_lists.push_back(key + "[]");
  }
  // What is left would print those lists again, as empty ones.
  std::string rest;
  if (!AppendWhole(reply, rest)) return false;
  rest.back() = ',';
  for (const std::string& list : empty_lists) absl::StrReplaceAll({{list + ",", ""}}, &rest);
  if (rest != "{,") json.append(rest, 1);
  json.back() = '}';
  return true;
}

}  // namespace muster::server::gateway

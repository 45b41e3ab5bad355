#include "rules/kit/core/edition.h"

#include "base/arguments.h"

namespace muster::rules {
namespace {

const google::protobuf::FieldDescriptor* EditionField(const google::protobuf::Message& command) {
  return command.GetDescriptor()->FindFieldByName("edition");
}

}  // namespace

int SetLatestEdition(google::protobuf::Message& command) {
  const auto* field = EditionField(command);
  if (field == nullptr) return kOriginalEdition;
  command.GetReflection()->SetInt32(&command, field, kLatestEdition);
  return kLatestEdition;
}

int EditionOf(const google::protobuf::Any& command) {
  const auto envelope = Unpack(command);
  const auto* field = envelope == nullptr ? nullptr : EditionField(*envelope);
  if (field == nullptr) return kOriginalEdition;
  return envelope->GetReflection()->GetInt32(*envelope, field);
}

}  // namespace muster::rules

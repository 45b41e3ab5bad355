#include "rules/kit/verbs/assignment.h"

#include <memory>
#include <optional>
#include <vector>

#include "base/arguments.h"
#include "base/status.h"
#include "muster/v1/options.pb.h"
#include "rules/kit/sealed_orders/order.h"
#include "text/labels.h"

namespace muster::rules {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::vector<const FieldDescriptor*> AssignedIn(const Message& command) {
  std::vector<const FieldDescriptor*> fields;
  command.GetReflection()->ListFields(command, &fields);
  std::erase_if(fields, [](const FieldDescriptor* field) {
    return !field->options().GetExtension(v1::assigned);
  });
  return fields;
}

}  // namespace

absl::Status Assign(const Verb& verb, const GameView& game, const Parts& present,
                    Message& command) {
  const Amending* amending = game.context().amending;
  std::optional<orders::Order> before;
  if (amending != nullptr && !amending->command.type_url().empty())
    before.emplace(amending->command);
  const Message& stored = before ? before->command() : *verb.blank;

  const std::vector<const FieldDescriptor*> given = AssignedIn(command);
  const std::unique_ptr<Message> as_given(command.New());
  command.GetReflection()->SwapFields(&command, as_given.get(), given);
  for (const FieldDescriptor* field : AssignedIn(stored))
    RETURN_IF_ERROR(SetValue(ValueOf(stored, *field), *field, command));
  verb.assign(game, present, stored, command);

  for (const FieldDescriptor* field : given) {
    const std::string value = ValueOf(*as_given, *field);
    if (value == ValueOf(stored, *field) || value == ValueOf(command, *field)) continue;
    if (!game.viewer().sees_everything && verb.info.giver != v1::GIVER_REFEREE) {
      return Forbid("ASSIGNED", "Muster chooses the ", KeyInWords(field->name()))
          .Field(field->name())
          .Try("the same without ", field->name(), "=");
    }
    RETURN_IF_ERROR(SetValue(value, *field, command));
  }
  return absl::OkStatus();
}

absl::Status CheckAssigned(const Message& command) {
  const google::protobuf::Descriptor& type = *command.GetDescriptor();
  for (int f = 0; f < type.field_count(); ++f) {
    const FieldDescriptor& field = *type.field(f);
    if (field.options().GetExtension(v1::assigned) &&
        !command.GetReflection()->HasField(command, &field))
      return Refuse("MISSING_FIELD", "the command has no ", KeyInWords(field.name()))
          .Field(field.name());
  }
  return absl::OkStatus();
}

}  // namespace muster::rules

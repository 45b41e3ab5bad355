#include "rules/kit/sealed_orders/order.h"

#include <stdexcept>

#include "base/arguments.h"

namespace muster::rules::orders {

Order::Order(const google::protobuf::Any& packed) {
  auto envelope = Unpack(packed);
  const google::protobuf::FieldDescriptor* verb = envelope ? ChosenMember(*envelope) : nullptr;
  if (verb == nullptr || verb->message_type() == nullptr) {
    throw std::out_of_range("a sealed order that is no command");
  }
  const google::protobuf::Message& command = envelope->GetReflection()->GetMessage(*envelope, verb);
  read_ = std::make_shared<const Read>(
      Read{packed, std::move(envelope), &command, verb->message_type()});
}

bool Order::operator==(const Order& other) const {
  if (read_ == other.read_) return true;
  return packed().type_url() == other.packed().type_url() &&
         packed().value() == other.packed().value();
}

}  // namespace muster::rules::orders

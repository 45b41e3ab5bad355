#include "rules/kit/core/envelope.h"

#include <cstdlib>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "text/proto_names.h"

namespace muster::rules {
namespace {

struct EnvelopeSlot {
  const google::protobuf::Message* prototype = nullptr;
  const google::protobuf::FieldDescriptor* field = nullptr;
};

EnvelopeSlot FindSlot(const google::protobuf::Descriptor* type, absl::string_view name) {
  const auto* prototype = PrototypeOf(absl::StrCat(type->file()->package(), ".", name));
  const google::protobuf::Descriptor& envelope = *prototype->GetDescriptor();
  for (int i = 0; i < envelope.field_count(); ++i) {
    if (envelope.field(i)->message_type() == type) return {prototype, envelope.field(i)};
  }
  std::abort();  // A message was left out of its oneof, which no input can cause.
}

}  // namespace

Envelope::Envelope(const google::protobuf::Message& member, absl::string_view name) {
  using Key = std::pair<const google::protobuf::Descriptor*, bool>;
  thread_local absl::flat_hash_map<Key, EnvelopeSlot> slots;
  const google::protobuf::Descriptor* type = member.GetDescriptor();
  EnvelopeSlot& slot = slots[{type, name == "Event"}];
  if (slot.field == nullptr) slot = FindSlot(type, name);
  message_.reset(slot.prototype->New());
  field_ = slot.field;
  message_->GetReflection()->UnsafeArenaSetAllocatedMessage(
      message_.get(), const_cast<google::protobuf::Message*>(&member), field_);
}

Envelope::~Envelope() {
  message_->GetReflection()->UnsafeArenaReleaseMessage(message_.get(), field_);
}

}  // namespace muster::rules

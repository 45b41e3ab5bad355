#pragma once

#include <cstdlib>
#include <stdexcept>

#include "base/arguments.h"

namespace muster::rules {

// The members of an `Event` oneof, as types. A visitor must take every one of them, or it will not
// compile.
template <typename... Members>
struct OneOf {
  // Calls `visitor` with the member that is set. Throws std::out_of_range if that is none of these.
  template <typename Visitor>
  static auto Visit(const google::protobuf::Message& envelope, const Visitor& visitor) {
    // A member that was added to the .proto and not to the list fails the first test of any event.
    if (envelope.GetDescriptor()->field_count() != sizeof...(Members)) std::abort();
    const google::protobuf::FieldDescriptor* field = ChosenMember(envelope);
    if (field == nullptr) throw std::out_of_range("no member is set");
    return Try<Members...>(envelope.GetReflection()->GetMessage(envelope, field), visitor);
  }

 private:
  template <typename First, typename... Rest, typename Visitor>
  static auto Try(const google::protobuf::Message& member, const Visitor& visitor) {
    if (member.GetDescriptor() != First::descriptor()) {
      if constexpr (sizeof...(Rest) > 0) return Try<Rest...>(member, visitor);
      throw std::out_of_range("a member is not listed");
    }
    return visitor(static_cast<const First&>(member));
  }
};

}  // namespace muster::rules

// Short ways to make and read a part's messages. For each NAME.proto the build writes
// NAME.helpers.h, which has two things:
//
// - The `Fields` of each message, so that `Make<pb::Move>({.army = army, .to = hex})` makes one.
//   They are in the order of the .proto file, and leave out lists and nested messages.
// - `Visit(event, visitor)`, which calls the visitor with the member of the `Event` oneof that is
//   set, or throws std::out_of_range. A visitor that leaves out a kind of event does not compile.
#pragma once

#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace muster::rules {

template <typename Message>
struct Fields;

template <typename Value>
using OptionalField = std::optional<std::remove_cvref_t<Value>>;

template <typename Message>
Message Make(Fields<Message> fields) {
  Message message;
  fields.MoveTo(message);
  return message;
}

}  // namespace muster::rules

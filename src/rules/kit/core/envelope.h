// A command or an event inside its package's `Command` or `Event` message, as the log holds it.
#pragma once

#include <memory>

#include "absl/strings/string_view.h"
#include "google/protobuf/message.h"

namespace muster::rules {

// It borrows `member`, which must outlive it.
class Envelope {
 public:
  // `name` is "Command" or "Event".
  Envelope(const google::protobuf::Message& member, absl::string_view name);
  Envelope(const Envelope&) = delete;
  Envelope& operator=(const Envelope&) = delete;
  ~Envelope();

  // Its oneof must not be changed.
  google::protobuf::Message& message() const { return *message_; }
  const google::protobuf::FieldDescriptor& field() const { return *field_; }

 private:
  std::unique_ptr<google::protobuf::Message> message_;
  const google::protobuf::FieldDescriptor* field_;
};

}  // namespace muster::rules

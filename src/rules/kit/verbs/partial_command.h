// From what a client sent to a command that the rules can read.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "rules/kit/core/context.h"

namespace muster::rules {

// A command, perhaps with fields still to come.
class PartialCommand {
 public:
  // Nothing filled in.
  explicit PartialCommand(const Verb& verb);

  // Reads the order's fields, or its typed command, and turns each name into an id.
  static absl::StatusOr<PartialCommand> From(const v1::Order& order, const Verb& verb,
                                             const GameView& game);

  const google::protobuf::Message& command() const { return *command_; }
  google::protobuf::Message& command() { return *command_; }
  bool Has(const std::string& key) const;

  // Refuses if a required field is missing.
  absl::Status CheckComplete() const;

 private:
  absl::Status CheckComplete(const google::protobuf::Message& message,
                             const std::string& prefix) const;

  const Verb* verb_;
  std::unique_ptr<google::protobuf::Message> command_;
  std::set<std::string> keys_;  // As ids.
};

// The kind of thing that a field names; empty if it names none.
const std::string& KindNamedBy(const google::protobuf::FieldDescriptor& field);

// Whether the rules let a whole command be given now.
absl::Status Permit(const Verb& verb, const google::protobuf::Message& command,
                    const GameView& game);

// The same for a verb that is known to be available.
absl::Status CheckCommand(const Verb& verb, const google::protobuf::Message& command,
                          const GameView& game);
// Whether they let the verb be given at all.
absl::Status CheckAvailable(const Verb& verb, const GameView& game);

}  // namespace muster::rules

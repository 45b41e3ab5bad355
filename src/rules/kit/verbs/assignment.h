// The fields of a command that the server fills in. See `assigned` in options.proto.
#pragma once

#include "rules/kit/verbs/verb.h"

namespace muster::rules {

// Fills them in. `present` is the game before any amendment that is being made. Refuses a value of
// the giver's own choosing, with which a player could call up a roll that they have seen before.
absl::Status Assign(const Verb& verb, const GameView& game, const Parts& present,
                    google::protobuf::Message& command);

// Refuses a command that lacks one, as only one that was stored elsewhere can.
absl::Status CheckAssigned(const google::protobuf::Message& command);

}  // namespace muster::rules

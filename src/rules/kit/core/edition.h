// Editions of the rules. An amendment decides stored commands again, and each must give the events
// that it gave before. So a command is stored with the edition that it was given under, and a rule
// that has changed asks GameView::edition(). Only a `Command` message with an `edition` field has
// one.
#pragma once

#include "google/protobuf/any.pb.h"
#include "google/protobuf/message.h"

namespace muster::rules {

// Under it a battle had one report at a time, a roster dropped honours without asking, and a
// campaign could end on standings that left out a result.
inline constexpr int kOriginalEdition = 0;
// Before this one, a new roster's units of one name were matched to the old one's in order.
inline constexpr int kUnitsToldApartEdition = 2;
inline constexpr int kLatestEdition = 2;

// Both take a `Command` message, and give the edition that it then has.
int SetLatestEdition(google::protobuf::Message& command);
int EditionOf(const google::protobuf::Any& command);

}  // namespace muster::rules

// Checks on who may become a member, and under what name.
#pragma once

#include <string>

#include "ledger/write/transaction.h"

namespace muster::ledger {

absl::Status CheckRoomForMember(const RecordState& records);

// Whoever invites a member or lets them in may hold their token, and with it all that they may see.
absl::Status CheckTokenShowsNoMore(const v1::Member& member, const Transaction& transaction);

// Entries are shown by name, so nobody may pass for someone else. `member` is the one to be named.
absl::Status CheckNameIsFree(const People& people, const v1::Settings& settings,
                             const std::string& member, const std::string& name);

bool HasSeat(const v1::Settings& settings, const std::string& seat);

// They have asked for one, or a correction has taken theirs away and letting them in would restore
// it.
bool WaitsForSeat(const v1::Member& member, const Position& position);

}  // namespace muster::ledger

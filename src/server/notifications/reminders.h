// Who is awaited, and when to tell them so.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "muster/ledger.h"
#include "muster/store/v1/notifications.pb.h"

namespace muster::server {

absl::StatusOr<std::vector<v1::Member>> MembersWithOwner(const Session& spectator);

// All that the view says is owed, with the offers that await an answer.
std::vector<v1::Waiting> OwedIn(const v1::View& view);

bool IsOwedBy(const v1::Waiting& owed, const v1::Member& member);

// Adds the reminders that are due, and notes them in `cursor` with the time of the next. Each thing
// that is owed is told of up to three times:
//
//   - with the next news, or after ten minutes, so that quick play at the club pings nobody;
//   - a day before its deadline, or halfway there if that is later;
//   - once its deadline has passed.
absl::Status AddReminders(const Session& spectator, const v1::View& view, absl::Time now,
                          store::v1::NewsCursor& cursor, v1::Notification& news);

}  // namespace muster::server

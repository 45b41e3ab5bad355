// What there is to tell of a campaign since it was last told of.
#pragma once

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "muster/ledger.h"
#include "muster/store/v1/notifications.pb.h"

namespace muster::server {

using store::v1::NewsCursor;

// Each `spectator` is from Ledger::OpenAsSpectator, so nothing here can hold a secret.

// One from which only later news is told.
absl::StatusOr<NewsCursor> CursorAtHead(const Session& spectator, absl::Time now);

// Gives the news after `cursor`, and moves that past it. There may be no notices.
absl::StatusOr<v1::Notification> GatherNews(const Session& spectator, absl::Time now,
                                            NewsCursor& cursor);

// One that has only a test in it.
absl::StatusOr<v1::Notification> TestNotification(const Session& spectator);

}  // namespace muster::server

// Reading and changing what a campaign keeps for its notifications.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "muster/store.h"
#include "muster/store/v1/notifications.pb.h"

namespace muster::server {

using store::v1::Notifications;
using store::v1::StoredWebhook;

absl::StatusOr<Notifications> LoadNotifications(Store& store, const std::string& campaign);

// Lets `change` edit the latest, and stores the result if it differs. If another thread or server
// has written meanwhile, it calls `change` again with theirs. A failure of `change` stores nothing.
absl::Status UpdateNotifications(Store& store, const std::string& campaign,
                                 absl::FunctionRef<absl::Status(Notifications&)> change);

// NOT_FOUND if there is none with that number.
absl::StatusOr<StoredWebhook*> FindWebhook(Notifications& notifications, int number);

// UpdateNotifications for one webhook. It gives the webhook as it then is.
absl::StatusOr<StoredWebhook> UpdateWebhook(Store& store, const std::string& campaign, int number,
                                            absl::FunctionRef<absl::Status(StoredWebhook&)> change);

// For a campaign that has been put back from a backup. The original may still be sending, and a
// webhook may have been removed since.
void PauseAfterRestore(Notifications& notifications);

// Without its secrets.
v1::Webhook ShowWebhook(const StoredWebhook& webhook);

}  // namespace muster::server

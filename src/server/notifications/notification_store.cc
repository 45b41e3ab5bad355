#include "server/notifications/notification_store.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "base/status.h"
#include "google/protobuf/util/message_differencer.h"
#include "muster/refusal.h"
#include "net/url.h"

namespace muster::server {
namespace {

absl::StatusOr<Notifications> ParseNotifications(const StoredDocument& stored) {
  Notifications notifications;
  if (notifications.ParseFromString(stored.bytes)) return notifications;
  return absl::DataLossError("a campaign's webhooks and reminders do not parse");
}

}  // namespace

absl::StatusOr<Notifications> LoadNotifications(Store& store, const std::string& campaign) {
  ASSIGN_OR_RETURN(const StoredDocument stored, store.ReadNotifications(campaign));
  return ParseNotifications(stored);
}

absl::Status UpdateNotifications(Store& store, const std::string& campaign,
                                 absl::FunctionRef<absl::Status(Notifications&)> change) {
  constexpr int kMostTries = 50;
  for (int tries = 1;; ++tries) {
    ASSIGN_OR_RETURN(const StoredDocument stored, store.ReadNotifications(campaign));
    ASSIGN_OR_RETURN(const Notifications before, ParseNotifications(stored));
    Notifications after = before;
    RETURN_IF_ERROR(change(after));
    if (google::protobuf::util::MessageDifferencer::Equals(before, after)) return absl::OkStatus();
    absl::Status written =
        store.WriteNotifications(campaign, {stored.revision + 1, after.SerializeAsString()});
    if (!absl::IsAborted(written) || tries == kMostTries) return written;
  }
}

absl::StatusOr<StoredWebhook*> FindWebhook(Notifications& notifications, int number) {
  for (StoredWebhook& webhook : *notifications.mutable_webhooks()) {
    if (webhook.number() == number) return &webhook;
  }
  return Unknown("UNKNOWN_WEBHOOK", "the campaign has no webhook ", number)
      .Field("number")
      .TryTyping("muster webhook list");
}

absl::StatusOr<StoredWebhook> UpdateWebhook(
    Store& store, const std::string& campaign, int number,
    absl::FunctionRef<absl::Status(StoredWebhook&)> change) {
  StoredWebhook updated;
  RETURN_IF_ERROR(UpdateNotifications(store, campaign, [&](Notifications& all) -> absl::Status {
    ASSIGN_OR_RETURN(StoredWebhook* const webhook, FindWebhook(all, number));
    RETURN_IF_ERROR(change(*webhook));
    updated = *webhook;
    return absl::OkStatus();
  }));
  return updated;
}

void PauseAfterRestore(Notifications& notifications) {
  for (StoredWebhook& webhook : *notifications.mutable_webhooks()) {
    webhook.clear_cursor();
    webhook.clear_queue();
    webhook.clear_lease_until();
    webhook.set_paused(true);
    webhook.set_failure("the campaign was restored from a backup");
    webhook.set_failed_at(absl::ToUnixSeconds(absl::Now()));
  }
}

v1::Webhook ShowWebhook(const StoredWebhook& webhook) {
  v1::Webhook shown;
  shown.set_number(webhook.number());
  shown.set_host(ParseUrl(webhook.url()).value_or(Url()).host);
  shown.set_format(webhook.format());
  if (webhook.delivered_at() != 0) shown.mutable_delivered()->set_seconds(webhook.delivered_at());
  shown.set_failure(webhook.failure());
  if (webhook.failed_at() != 0) shown.mutable_failed()->set_seconds(webhook.failed_at());
  shown.set_paused(webhook.paused());
  shown.set_skipped(webhook.skipped());
  shown.set_added_by(webhook.added_by());
  shown.mutable_added()->set_seconds(webhook.added_at());
  shown.set_queued(webhook.queue_size());
  return shown;
}

}  // namespace muster::server

// Getting a campaign's news to one webhook, in steps that are each stored.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "muster/ledger.h"
#include "server/notifications/address_guard.h"
#include "server/notifications/notification_store.h"

namespace muster::server {

// The news is first turned into messages, which are queued in the write that moves the cursor. A
// server then takes a lease, sends one, and takes it off the queue. So no news is lost and no two
// servers send it. A message is sent again only if nobody learns that it arrived.
//
// Every method blocks, and may be called from any thread of any server.
class Delivery {
 public:
  // `ledger` must outlive it. `public_url` may be empty.
  Delivery(const Ledger& ledger, WebhookPolicy policy, std::string public_url)
      : ledger_(ledger),
        store_(ledger.store()),
        policy_(std::move(policy)),
        public_url_(std::move(public_url)) {}

  // Whether a message of its queue may be sent now.
  static bool MaySend(const StoredWebhook& webhook);

  // Does nothing unless the queue is empty, so news that waits behind a failure goes as one.
  absl::Status QueueNews(const std::string& campaign, int number) const;
  // Does nothing unless `MaySend`. The receiver's failure is stored, and is not this method's.
  absl::Status SendNext(const std::string& campaign, int number) const;
  // Fails with the cause if the test does not arrive.
  absl::StatusOr<StoredWebhook> SendTest(const std::string& campaign, int number) const;

 private:
  std::vector<store::v1::QueuedMessage> MessagesOf(v1::Notification notification,
                                                   const StoredWebhook& webhook,
                                                   const Notifications& stored) const;
  absl::StatusOr<StoredWebhook> LeaseForTest(const std::string& campaign, int number) const;
  // Stores the outcome, and ends the lease.
  absl::StatusOr<StoredWebhook> Send(const std::string& campaign, const StoredWebhook& leased,
                                     const store::v1::QueuedMessage& message) const;

  const Ledger& ledger_;
  Store& store_;
  const WebhookPolicy policy_;
  const std::string public_url_;
};

}  // namespace muster::server

// A notification as messages for a Discord channel.
#pragma once

#include <string>
#include <vector>

#include "muster/store/v1/notifications.pb.h"
#include "net/url.h"

namespace muster::server {

// Whether it has the path that Discord gives a webhook: /api/webhooks/ID/TOKEN.
bool IsDiscordWebhook(const Url& url);

// With the parameter that makes Discord answer only once it has saved the message.
std::string ConfirmingUrl(const std::string& url);

// The bodies to post, in order. Each can mention only the members that it says are awaited, by the
// ids that they have given in `stored`.
std::vector<std::string> DiscordBodies(const v1::Notification& notification,
                                       const store::v1::Notifications& stored);

}  // namespace muster::server

// A notification as JSON, signed as the Standard Webhooks specification says.
#pragma once

#include <string>
#include <vector>

#include "absl/time/time.h"
#include "muster/store/v1/notifications.pb.h"

namespace muster::server {

std::string JsonBody(const v1::Notification& notification);

// The key as a receiver is given it: `whsec_`, and then base64.
std::string SigningSecret(const std::string& key);

// `webhook-id`, `webhook-timestamp` and `webhook-signature`, for a try that is made at `now`.
std::vector<std::string> SignatureHeaders(const store::v1::QueuedMessage& message,
                                          const std::string& key, absl::Time now);

}  // namespace muster::server

// One request to a webhook.
#pragma once

#include <string>
#include <vector>

#include "absl/time/time.h"
#include "server/notifications/address_guard.h"

namespace muster::server {

struct PostOutcome {
  int status = 0;       // HTTP's, or 0 if no answer came.
  std::string failure;  // Why none came. It quotes nothing of the address.
  absl::Duration wait;  // How long the receiver has asked to be left alone.
};

// Posts JSON, and blocks for up to `limits::kWebhookSeconds`. It uses no proxy and follows no
// redirect. Each of `headers` is "Name: value".
PostOutcome PostJson(const WebhookTarget& target, const std::string& body,
                     const std::vector<std::string>& headers);

}  // namespace muster::server

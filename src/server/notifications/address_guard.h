// Which addresses a webhook may have. A referee must not reach the host's own network through one.
#pragma once

#include <sys/socket.h>

#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "net/url.h"

namespace muster::server {

// Whether it belongs to the open internet: it is not private, local, shared or reserved.
bool IsPublicAddress(const sockaddr& address);

struct WebhookTarget {
  std::string url;
  Url parts;
  bool must_be_public = true;  // To be checked on each address that is dialled.
};

class WebhookPolicy {
 public:
  // Lets webhooks go to `origin`, such as `http://10.0.0.5:8080`, whatever its scheme and address.
  absl::Status Allow(const std::string& origin);

  // Refuses what can be judged without looking a name up. No failure quotes the path, which is the
  // secret.
  absl::StatusOr<WebhookTarget> Check(const std::string& url) const;

 private:
  std::set<std::string> allowed_;
};

}  // namespace muster::server

// The reverse proxies whose word is taken for who their clients are.
#pragma once

#include <set>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace muster::server {

class TrustedProxies {
 public:
  // `address` is an IP address.
  absl::Status Add(const std::string& address);

  // The PeerKey of whoever made a request that came from `peer_key` with this X-Forwarded-For. A
  // client can begin that header as it likes, so only what trusted proxies have added is read.
  std::string ClientOf(std::string peer_key, absl::string_view forwarded_for) const;

 private:
  std::set<std::string> peer_keys_;
};

}  // namespace muster::server

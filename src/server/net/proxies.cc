#include "server/net/proxies.h"

#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/name_lookup.h"
#include "muster/refusal.h"
#include "server/net/peer_key.h"

namespace muster::server {
namespace {

std::optional<std::string> PeerKeyOfText(absl::string_view text) {
  boost::system::error_code error;
  const auto address =
      boost::asio::ip::make_address(std::string(absl::StripAsciiWhitespace(text)), error);
  return error ? std::nullopt : std::optional(PeerKey(address));
}

}  // namespace

absl::Status TrustedProxies::Add(const std::string& address) {
  const std::optional<std::string> key = PeerKeyOfText(address);
  if (!key.has_value()) {
    return Invalid("BAD_ADDRESS", "--proxy takes an IP address, and ", Quoted(address),
                   " is not one")
        .Try("127.0.0.1, for a proxy on this machine");
  }
  peer_keys_.insert(*key);
  return absl::OkStatus();
}

std::string TrustedProxies::ClientOf(std::string peer_key, absl::string_view forwarded_for) const {
  if (!peer_keys_.contains(peer_key)) return peer_key;
  const std::vector<absl::string_view> hops = absl::StrSplit(forwarded_for, ',');
  for (auto hop = hops.rbegin(); hop != hops.rend() && peer_keys_.contains(peer_key); ++hop) {
    std::optional<std::string> key = PeerKeyOfText(*hop);
    if (!key.has_value()) break;
    peer_key = *std::move(key);
  }
  return peer_key;
}

}  // namespace muster::server

#include "server/notifications/address_guard.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "absl/strings/ascii.h"
#include "base/name_lookup.h"
#include "muster/refusal.h"
#include "server/notifications/limits.h"

namespace muster::server {
namespace {

struct Network {
  std::array<uint8_t, 12> start;
  int bits;

  bool Holds(const uint8_t* address) const {
    const int whole = bits / 8;
    const int spare = 8 - bits % 8;
    return std::memcmp(address, start.data(), whole) == 0 &&
           (spare == 8 || address[whole] >> spare == start[whole] >> spare);
  }
};

// From IANA's registries of special-purpose addresses.
constexpr Network kSpecialV4[] = {
    {{0}, 8},                  // This network.
    {{10}, 8},                 // Private.
    {{100, 64}, 10},           // Shared by a carrier.
    {{127}, 8},                // Loopback.
    {{169, 254}, 16},          // Link-local, where clouds keep a machine's credentials.
    {{172, 16}, 12},           // Private.
    {{192, 0, 0}, 24},         // Protocols.
    {{192, 0, 2}, 24},         // Documentation.
    {{192, 88, 99}, 24},       // 6to4 relays.
    {{192, 168}, 16},          // Private.
    {{198, 18}, 15},           // Benchmarks.
    {{198, 51, 100}, 24},      // Documentation.
    {{203, 0, 113}, 24},       // Documentation.
    {{224}, 3},                // Multicast, reserved and broadcast.
    {{168, 63, 129, 16}, 32},  // Not IANA's: Azure's own services, as its machines see them.
};
constexpr Network kGlobalV6 = {{0x20}, 3};
constexpr Network kSpecialV6[] = {
    {{0x20, 0x01, 0x00}, 23},        // Protocols, such as Teredo.
    {{0x20, 0x01, 0x0D, 0xB8}, 32},  // Documentation.
    {{0x20, 0x02}, 16},              // 6to4, which can carry any IPv4 address.
    {{0x3F, 0xFF, 0x00}, 20},        // Documentation.
};
// Their last four bytes are the IPv4 address that is reached.
constexpr Network kV4InV6[] = {
    {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}, 96},  // Mapped.
    {{0x00, 0x64, 0xFF, 0x9B}, 96},                    // NAT64.
};

bool IsInAny(const auto& networks, const uint8_t* address) {
  return std::ranges::any_of(networks, [&](const Network& each) { return each.Holds(address); });
}

bool IsPublicV6(const in6_addr& address) {
  if (IsInAny(kV4InV6, address.s6_addr)) return !IsInAny(kSpecialV4, &address.s6_addr[12]);
  return kGlobalV6.Holds(address.s6_addr) && !IsInAny(kSpecialV6, address.s6_addr);
}

bool IsPublicV4(const in_addr& address) {
  return !IsInAny(kSpecialV4, reinterpret_cast<const uint8_t*>(&address));
}

bool IsKnownNotPublic(const std::string& host) {
  if (in_addr v4{}; inet_pton(AF_INET, host.c_str(), &v4) == 1) return !IsPublicV4(v4);
  if (!host.starts_with('[')) return IsLoopbackHost(absl::AsciiStrToLower(host));
  in6_addr v6{};
  return inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &v6) != 1 || !IsPublicV6(v6);
}

}  // namespace

bool IsPublicAddress(const sockaddr& address) {
  if (address.sa_family == AF_INET)
    return IsPublicV4(reinterpret_cast<const sockaddr_in&>(address).sin_addr);
  return address.sa_family == AF_INET6 &&
         IsPublicV6(reinterpret_cast<const sockaddr_in6&>(address).sin6_addr);
}

absl::Status WebhookPolicy::Allow(const std::string& origin) {
  const std::optional<Url> url = ParseOrigin(origin);
  if (!url.has_value()) {
    return Invalid("BAD_ADDRESS", "--allow-webhook takes a scheme, a host and a port, with no path")
        .Try("one like http://127.0.0.1:8080");
  }
  allowed_.insert(url->Origin());
  return absl::OkStatus();
}

absl::StatusOr<WebhookTarget> WebhookPolicy::Check(const std::string& url) const {
  const std::optional<Url> parts =
      url.size() > limits::kWebhookUrlBytes ? std::nullopt : ParseUrl(url);
  if (!parts.has_value() || !parts->IsWeb()) {
    return Invalid("BAD_WEBHOOK", "that is not a web address, or it has a user name or is too long")
        .Field("url")
        .Try("the whole of what Discord's Copy Webhook URL gives");
  }
  if (allowed_.contains(parts->Origin()))
    return WebhookTarget{url, *parts, /*must_be_public=*/false};
  if (parts->scheme == "https" && !IsKnownNotPublic(parts->host)) return WebhookTarget{url, *parts};
  return Forbid("WEBHOOK_NOT_ALLOWED", "a webhook's address must be ",
                parts->scheme == "https" ? "public" : "HTTPS",
                ", unless the server's owner has allowed it")
      .Field("url")
      .TryTyping("asking them for musterd --allow-webhook ", parts->Origin());
}

}  // namespace muster::server

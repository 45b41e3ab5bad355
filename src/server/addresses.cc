#include "server/addresses.h"

#include <set>

#include "base/status.h"
#include "io/files.h"
#include "muster/refusal.h"
#include "net/url.h"
#include "server/net/self_signed.h"

namespace muster::server {
namespace {

// Nothing for an address that is "off".
absl::StatusOr<std::optional<Endpoint>> PortAt(const std::string& address) {
  if (address == "off") return std::nullopt;
  ASSIGN_OR_RETURN(Endpoint endpoint, ParseEndpoint(address));
  return endpoint;
}

absl::Status InTheClear(const std::string& address, const char* remedy) {
  return Invalid("BAD_ADDRESS", "tokens would reach ", address, " in the clear")
      .TryTyping(remedy, ". On a network that you trust, --allow-plaintext");
}

}  // namespace

absl::StatusOr<Addresses> AddressesOf(const ServeFlags& flags) {
  Addresses addresses;
  ASSIGN_OR_RETURN(addresses.grpc, ParseEndpoint(flags.listen));
  ASSIGN_OR_RETURN(addresses.web, PortAt(flags.web));
  ASSIGN_OR_RETURN(addresses.metrics, PortAt(flags.metrics));
  const bool tls = flags.tls_self_signed || !flags.tls_certificate.empty();
  for (const Endpoint& endpoint : {addresses.grpc, addresses.web.value_or(addresses.grpc)}) {
    if (tls || flags.allow_plaintext || endpoint.IsLoopback()) continue;
    return InTheClear(endpoint.Address(), "--tls-self-signed, or --tls-cert and --tls-key");
  }
  if (flags.public_url.empty()) return addresses;
  const std::optional<Url> url = ParseOrigin(flags.public_url);
  if (!url.has_value()) {
    return Invalid("BAD_ADDRESS", "--public-url takes a scheme and a host, with no path")
        .Try("one like https://club.example");
  }
  addresses.public_url = url->Origin();
  if (url->scheme == "https" || flags.allow_plaintext || IsLoopbackHost(url->host))
    return addresses;
  return InTheClear(addresses.public_url, "an https:// address");
}

absl::StatusOr<std::optional<TlsIdentity>> IdentityOf(const ServeFlags& flags,
                                                      const Addresses& addresses) {
  TlsIdentity identity;
  if (flags.tls_self_signed) {
    std::set<std::string> hosts = {"localhost", "127.0.0.1", "::1", addresses.grpc.BareHost()};
    if (addresses.web.has_value()) hosts.insert(addresses.web->BareHost());
    if (const auto url = ParseUrl(addresses.public_url))
      hosts.insert(Endpoint{.host = url->host}.BareHost());
    for (const char* any : {"0.0.0.0", "::"}) hosts.erase(any);
    ASSIGN_OR_RETURN(identity,
                     SelfSignedIdentity(std::filesystem::path(flags.data) / "tls", hosts));
    return identity;
  }
  if (flags.tls_certificate.empty()) return std::nullopt;
  ASSIGN_OR_RETURN(identity.certificate, ReadFile(flags.tls_certificate, kPemBytes));
  ASSIGN_OR_RETURN(identity.key, ReadFile(flags.tls_key, kPemBytes));
  RETURN_IF_ERROR(CheckIdentity(identity));
  return identity;
}

}  // namespace muster::server

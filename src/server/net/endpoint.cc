#include "server/net/endpoint.h"

#include "base/name_lookup.h"
#include "crypto/pem.h"
#include "muster/refusal.h"
#include "net/url.h"

namespace muster::server {

std::string Endpoint::Address() const { return absl::StrCat(host, ":", port); }

std::string Endpoint::BareHost() const {
  return host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
}

bool Endpoint::IsLoopback() const { return IsLoopbackHost(host); }

absl::StatusOr<Endpoint> ParseEndpoint(absl::string_view address) {
  const std::optional<Url> url = ParseUrl(absl::StrCat("muster://", address));
  if (!url || !url->port || address.find_first_of("/?#") != absl::string_view::npos) {
    return Invalid("BAD_ADDRESS", Quoted(address), " is not HOST:PORT")
        .Try("127.0.0.1:7460 for this machine alone, or 0.0.0.0:7460 for its network");
  }
  return Endpoint{.host = url->host, .port = *url->port};
}

absl::Status CheckIdentity(const TlsIdentity& identity) {
  const auto certificate = ReadPem(identity.certificate, PEM_read_bio_X509, X509_free);
  if (certificate == nullptr) return Invalid("BAD_TLS", "the TLS certificate is not in PEM form");
  const auto key = ReadPem(identity.key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (key == nullptr) {
    return Invalid("BAD_TLS", "the TLS key is not in PEM form, or has a password");
  }
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return Invalid("BAD_TLS", "the TLS key is not the certificate's");
  }
  return absl::OkStatus();
}

}  // namespace muster::server

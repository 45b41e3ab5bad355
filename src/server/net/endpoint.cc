#include "server/net/endpoint.h"

#include <openssl/pem.h>

#include <boost/url/authority_view.hpp>
#include <boost/url/ipv4_address.hpp>
#include <memory>

#include "absl/strings/numbers.h"
#include "base/names.h"
#include "muster/refusal.h"

namespace muster::server {
namespace {

// Null if `pem` holds no such thing.
template <typename T>
std::unique_ptr<T, void (*)(T*)> ReadPem(const std::string& pem,
                                         T* (*read)(BIO*, T**, pem_password_cb*, void*),
                                         void (*release)(T*)) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> source(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), &BIO_free);
  // OpenSSL's default is to ask at the terminal.
  const auto no_password = [](char*, int, int, void*) { return -1; };
  return {read(source.get(), nullptr, no_password, nullptr), release};
}

}  // namespace

std::string Endpoint::Address() const { return absl::StrCat(host, ":", port); }

std::string Endpoint::BareHost() const {
  return host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
}

bool Endpoint::IsLoopback() const {
  if (host == "localhost" || host == "[::1]") return true;
  const auto address = boost::urls::parse_ipv4_address(host);
  return address.has_value() && address->is_loopback();
}

absl::StatusOr<Endpoint> ParseEndpoint(absl::string_view address) {
  const auto parsed = boost::urls::parse_authority({address.data(), address.size()});
  // `port_number` is not used, since it gives 0, which is any free port, for one out of range.
  int port = 0;
  if (!parsed.has_value() || parsed->has_userinfo() || parsed->encoded_host().empty() ||
      !absl::SimpleAtoi(std::string(parsed->port()), &port) || port > UINT16_MAX) {
    return Invalid("BAD_ADDRESS", Quoted(address), " is not HOST:PORT")
        .Try("127.0.0.1:7460 for this machine alone, or 0.0.0.0:7460 for its network");
  }
  return Endpoint{.host = std::string(parsed->encoded_host()), .port = port};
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

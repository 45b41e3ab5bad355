#include "server/net/grpc_tls.h"

#include <utility>

namespace muster::server {

ReplaceableTlsCredentials::ReplaceableTlsCredentials(TlsIdentity identity)
    : unfetched_(std::move(identity)),
      credentials_(grpc_ssl_server_credentials_create_with_options(
          grpc_ssl_server_credentials_create_options_using_config_fetcher(
              GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE, Fetch, this))) {}

void ReplaceableTlsCredentials::Replace(TlsIdentity identity) {
  const std::lock_guard lock(mutex_);
  unfetched_ = std::move(identity);
}

grpc_ssl_certificate_config_reload_status ReplaceableTlsCredentials::Fetch(
    void* self, grpc_ssl_server_certificate_config** config) {
  auto& credentials = *static_cast<ReplaceableTlsCredentials*>(self);
  const std::lock_guard lock(credentials.mutex_);
  const std::optional<TlsIdentity> identity = std::exchange(credentials.unfetched_, std::nullopt);
  if (!identity.has_value()) return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
  const grpc_ssl_pem_key_cert_pair pair{identity->key.c_str(), identity->certificate.c_str()};
  // gRPC insists on authorities for clients, although no client is asked for a certificate.
  *config = grpc_ssl_server_certificate_config_create(identity->certificate.c_str(), &pair, 1);
  return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
}

int ReplaceableTlsCredentials::AddPortToServer(const std::string& address, grpc_server* server) {
  return grpc_server_add_http2_port(server, address.c_str(), credentials_);
}

}  // namespace muster::server

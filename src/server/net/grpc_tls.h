// TLS for the gRPC port, with a certificate that can be replaced while it serves.
#pragma once

#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/net/endpoint.h"

namespace muster::server {

// gRPC's C++ credentials either never change or poll a file, so this uses its C API. It must
// outlive the server that it is given to.
class ReplaceableTlsCredentials final : public grpc::ServerCredentials {
 public:
  explicit ReplaceableTlsCredentials(TlsIdentity identity);
  ~ReplaceableTlsCredentials() override { grpc_server_credentials_release(credentials_); }

  // New connections get it, and those that are open go on. Any thread may call this.
  void Replace(TlsIdentity identity);

  void SetAuthMetadataProcessor(const std::shared_ptr<grpc::AuthMetadataProcessor>&) override {}

 private:
  // gRPC calls this before each handshake.
  static grpc_ssl_certificate_config_reload_status Fetch(
      void* self, grpc_ssl_server_certificate_config** config);

  int AddPortToServer(const std::string& address, grpc_server* server) override;

  std::mutex mutex_;
  std::optional<TlsIdentity> unfetched_;
  grpc_server_credentials* const credentials_;
};

}  // namespace muster::server

#include "cli/net/credentials.h"

#include <grpcpp/security/credentials.h>
#include <grpcpp/security/tls_credentials_options.h>

#include "absl/strings/match.h"
#include "cli/input/files.h"
#include "crypto/pem.h"

namespace muster::cli {
namespace {

namespace tls = grpc::experimental;

class PinVerifier : public tls::ExternalCertificateVerifier {
 public:
  explicit PinVerifier(std::string pin) : pin_(std::move(pin)) {}

  bool Verify(tls::TlsCustomVerificationCheckRequest* request,
              std::function<void(grpc::Status)> /*later*/, grpc::Status* now) override {
    const grpc::string_ref certificate = request->peer_cert();
    const bool pinned = PinOf({certificate.begin(), certificate.end()}) == pin_;
    *now = pinned
               ? grpc::Status::OK
               : grpc::Status(grpc::StatusCode::UNAUTHENTICATED, "the handshake gave another key");
    return true;
  }

  void Cancel(tls::TlsCustomVerificationCheckRequest* /*request*/) override {}

 private:
  const std::string pin_;
};

std::shared_ptr<grpc::ChannelCredentials> Pinned(const std::string& pin) {
  tls::TlsChannelCredentialsOptions options;
  options.set_verify_server_certs(false);
  options.set_check_call_host(false);
  options.set_certificate_verifier(tls::ExternalCertificateVerifier::Create<PinVerifier>(pin));
  return tls::TlsCredentials(options);
}

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> CredentialsFor(
    const ServerAddress& server) {
  if (!server.tls) return grpc::InsecureChannelCredentials();
  if (!server.pin.empty()) return Pinned(server.pin);
  grpc::SslCredentialsOptions options;
  if (!server.ca_file.empty()) {
    ASSIGN_OR_RETURN(options.pem_root_certs, ReadInput(server.ca_file));
    if (!absl::StrContains(options.pem_root_certs, "BEGIN CERTIFICATE")) {
      return ClientError(server.ca_file + " holds no certificate in PEM form");
    }
  }
  return grpc::SslCredentials(options);
}

const char* HintForUnprovenServer(const ServerAddress& server) {
  return server.pin.empty()
             ? "the whole link, with its pin, or --tls-ca FILE if the club has its own authority"
             : "asking the organiser whether the server's key has changed, and for a new link if "
               "so";
}

}  // namespace muster::cli

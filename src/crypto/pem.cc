#include "crypto/pem.h"

#include "absl/strings/escaping.h"
#include "crypto/crypto.h"

namespace muster {

std::string PinOf(const std::string& pem) {
  const auto certificate = ReadPem(pem, PEM_read_bio_X509, X509_free);
  if (certificate == nullptr) return "";
  const X509_PUBKEY* key = X509_get_X509_PUBKEY(certificate.get());
  const int size = i2d_X509_PUBKEY(key, nullptr);
  if (size <= 0) return "";
  std::string der(size, '\0');
  auto* end = reinterpret_cast<unsigned char*>(der.data());
  i2d_X509_PUBKEY(key, &end);
  return absl::WebSafeBase64Escape(Sha256(der));
}

}  // namespace muster

#include "crypto/crypto.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>

#include <cstdio>
#include <cstdlib>

#include "absl/strings/escaping.h"

namespace muster {
namespace {

// OpenSSL fails here only when it has no memory or no entropy, and nothing is safe to do then.
void RequireOpenSsl(bool succeeded) {
  if (succeeded) return;
  static_cast<void>(std::fputs("OpenSSL failed to hash or to give random bytes\n", stderr));
  std::abort();
}

unsigned char* BytesOf(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

// Fetched once: EVP_sha256() would look the algorithm up on every use.
const EVP_MD* Sha256Algorithm() {
  static const EVP_MD* const kAlgorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  return kAlgorithm;
}

}  // namespace

std::string Sha256(absl::string_view bytes) {
  std::string hash(kHashBytes, '\0');
  RequireOpenSsl(EVP_Digest(bytes.data(), bytes.size(), BytesOf(hash), nullptr, Sha256Algorithm(),
                            nullptr) == 1);
  return hash;
}

std::string HmacSha256(absl::string_view key, absl::string_view bytes) {
  std::string hash(kHashBytes, '\0');
  RequireOpenSsl(HMAC(Sha256Algorithm(), key.data(), static_cast<int>(key.size()),
                      reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                      BytesOf(hash), nullptr) != nullptr);
  return hash;
}

std::string RandomBytes(size_t count) {
  std::string bytes(count, '\0');
  RequireOpenSsl(RAND_bytes(BytesOf(bytes), static_cast<int>(count)) == 1);
  return bytes;
}

Sha256Hasher::Sha256Hasher() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  RequireOpenSsl(context_ != nullptr &&
                 EVP_DigestInit_ex(context_.get(), Sha256Algorithm(), nullptr) == 1);
}

void Sha256Hasher::Add(absl::string_view bytes) {
  RequireOpenSsl(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
}

std::string Sha256Hasher::Finish() && {
  std::string hash(kHashBytes, '\0');
  RequireOpenSsl(EVP_DigestFinal_ex(context_.get(), BytesOf(hash), nullptr) == 1);
  return hash;
}

std::string TokenFrom(absl::string_view secret) {
  return "mst_" + absl::WebSafeBase64Escape(secret);
}

}  // namespace muster

#include "crypto/crypto.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <optional>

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

// It keeps its context, and that keeps its key, since one seed rolls many dice in a row.
class KeyedHmac {
 public:
  std::string Of(absl::string_view key, absl::string_view bytes) {
    if (key == key_) {
      RequireOpenSsl(EVP_MAC_init(context_.get(), nullptr, 0, nullptr) == 1);
    } else {
      std::string digest = "SHA256";
      const std::array settings = {
          OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
          OSSL_PARAM_construct_end()};
      std::string& kept = key_.emplace(key);
      RequireOpenSsl(context_ != nullptr && EVP_MAC_init(context_.get(), BytesOf(kept), kept.size(),
                                                         settings.data()) == 1);
    }
    std::string hash(kHashBytes, '\0');
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    RequireOpenSsl(EVP_MAC_update(context_.get(), data, bytes.size()) == 1 &&
                   EVP_MAC_final(context_.get(), BytesOf(hash), nullptr, hash.size()) == 1);
    return hash;
  }

 private:
  static EVP_MAC* Algorithm() {
    static EVP_MAC* const kAlgorithm = EVP_MAC_fetch(nullptr, "HMAC", nullptr);
    return kAlgorithm;
  }

  const std::unique_ptr<EVP_MAC_CTX, void (*)(EVP_MAC_CTX*)> context_{EVP_MAC_CTX_new(Algorithm()),
                                                                      EVP_MAC_CTX_free};
  std::optional<std::string> key_;
};

}  // namespace

std::string Sha256(absl::string_view bytes) {
  thread_local Sha256Hasher hash;  // Making a context takes longer than hashing a short entry.
  hash.Add(bytes);
  return hash.Finish();
}

std::string HmacSha256(absl::string_view key, absl::string_view bytes) {
  thread_local KeyedHmac hmac;
  return hmac.Of(key, bytes);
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

std::string Sha256Hasher::Finish() {
  std::array<unsigned char, kHashBytes> hash{};
  RequireOpenSsl(EVP_DigestFinal_ex(context_.get(), hash.data(), nullptr) == 1 &&
                 EVP_DigestInit_ex(context_.get(), nullptr, nullptr) == 1);
  return {hash.begin(), hash.end()};
}

std::string TokenFrom(absl::string_view secret) {
  return "mst_" + absl::WebSafeBase64Escape(secret);
}

}  // namespace muster

#include "cli/crypto.h"

#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <cstdlib>

#include "absl/strings/escaping.h"

namespace muster::cli {
namespace {

const unsigned char* BytesIn(absl::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* RoomIn(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

}  // namespace

std::string Sha256(absl::string_view bytes) {
  std::string hash(kHashBytes, '\0');
  SHA256(BytesIn(bytes), bytes.size(), RoomIn(hash));
  return hash;
}

std::string HmacSha256(absl::string_view key, absl::string_view bytes) {
  std::string hash(kHashBytes, '\0');
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), BytesIn(bytes), bytes.size(),
       RoomIn(hash), nullptr);
  return hash;
}

std::string Hex(absl::string_view bytes) { return absl::BytesToHexString(bytes); }

std::string RandomId() {
  constexpr int kBytes = 16;
  std::string id(kBytes, '\0');
  // A repeated request id would make the server take a new command for a retry.
  if (RAND_bytes(RoomIn(id), kBytes) != 1) std::abort();
  return Hex(id);
}

}  // namespace muster::cli

// Hashes and random bytes, from OpenSSL. Results are raw bytes.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "absl/strings/string_view.h"

struct evp_md_ctx_st;

namespace muster {

inline constexpr size_t kHashBytes = 32;

std::string Sha256(absl::string_view bytes);
std::string HmacSha256(absl::string_view key, absl::string_view bytes);
std::string RandomBytes(size_t count);

// The SHA-256 of bytes that come in pieces.
class Sha256Hasher {
 public:
  Sha256Hasher();

  void Add(absl::string_view bytes);
  // The hash of what was added since it was last called.
  std::string Finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

// A bearer token, which is safe in a URL and on a command line, from 32 secret bytes.
std::string TokenFrom(absl::string_view secret);

}  // namespace muster

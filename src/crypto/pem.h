// Reading keys and certificates with OpenSSL.
#pragma once

#include <openssl/pem.h>

#include <memory>
#include <string>

namespace muster {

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

// The SHA-256 of a certificate's public key, in the base64 that suits a URL. It outlasts a renewal
// that keeps the key. Empty if `pem` holds no certificate.
std::string PinOf(const std::string& pem);

}  // namespace muster

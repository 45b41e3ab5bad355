// Where a server listens, and how it proves who it is.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster::server {

inline constexpr size_t kPemBytes = size_t{1} << 20;  // The most that is read of such a file.

// A certificate chain and its private key, as PEM.
struct TlsIdentity {
  std::string certificate;
  std::string key;
};

struct Endpoint {
  std::string host = "127.0.0.1";  // An IPv6 address keeps its brackets.
  int port = 0;                    // 0 picks a free one.
  std::optional<TlsIdentity> tls;

  // HOST:PORT.
  std::string Address() const;
  // Without brackets, as a resolver wants it.
  std::string BareHost() const;
  bool IsLoopback() const;
  // Whether tokens would cross a network unencrypted.
  bool IsExposed() const { return !tls.has_value() && !IsLoopback(); }
};

// Reads HOST:PORT.
absl::StatusOr<Endpoint> ParseEndpoint(absl::string_view address);

// Says what is wrong with an identity, where gRPC would only fail to listen.
absl::Status CheckIdentity(const TlsIdentity& identity);

}  // namespace muster::server

// Where a server listens and how it is reached, as its flags say.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "server/net/endpoint.h"
#include "server/serve.h"

namespace muster::server {

// None has its TLS identity yet.
struct Addresses {
  Endpoint grpc;
  std::optional<Endpoint> web;
  std::optional<Endpoint> metrics;
  std::string public_url;  // May be empty.
};

// Refuses any by which a token would cross a network in the clear, unless the flags allow that.
absl::StatusOr<Addresses> AddressesOf(const ServeFlags& flags);

// Reads the files, or signs one in the data folder. Nothing if the flags ask for no TLS.
absl::StatusOr<std::optional<TlsIdentity>> IdentityOf(const ServeFlags& flags,
                                                      const Addresses& addresses);

}  // namespace muster::server

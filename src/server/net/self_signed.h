// The certificate that a server signs for itself when it has no domain name.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "server/net/endpoint.h"

namespace muster::server {

// The one in `folder`, which is made or renewed unless it names all of `hosts` and has months left.
// It is for a server alone and can sign nothing, so a phone that trusts it trusts no other site. A
// renewal keeps the key, and so the pin.
absl::StatusOr<TlsIdentity> SelfSignedIdentity(const std::filesystem::path& folder,
                                               const std::set<std::string>& hosts);

}  // namespace muster::server

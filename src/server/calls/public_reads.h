// The RPCs that anyone may call for a published campaign.
#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "muster/public_token.h"

namespace muster::server {

// The ledger refuses the others too. This refuses them before a stranger's request has been read.
inline absl::Status CheckPublicUse(const std::string& token,
                                   const google::protobuf::MethodDescriptor& method) {
  constexpr std::array kPublicReads = {"GetAttachment", "GetBulletin", "GetCampaign",
                                       "GetEntry",      "GetHead",     "GetView",
                                       "ListBalances",  "ListEntries"};
  const bool allowed = !IsPublicToken(token) || std::ranges::count(kPublicReads, method.name()) > 0;
  return allowed ? absl::OkStatus() : MembersOnly();
}

}  // namespace muster::server

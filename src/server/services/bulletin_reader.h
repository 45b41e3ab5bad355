// Reading a campaign as a spectator sees it, whoever's session it is.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "muster/ledger.h"
#include "muster/v1/bulletin_service.pb.h"

namespace muster::server {

absl::StatusOr<v1::GetBulletinResponse> ReadBulletin(const Session& session,
                                                     const v1::GetBulletinRequest& request);

// Every page of what `request` lists.
absl::StatusOr<std::vector<v1::ShownEntry>> PublicEntries(const Session& session,
                                                          v1::ListEntriesRequest request);

}  // namespace muster::server

// A member's token, which is derived from their invitation and never stored.
#pragma once

#include <string>

#include "muster/store.h"
#include "muster/v1/entry.pb.h"

namespace muster::ledger {

// The token of an `Invited` entry. Only the token that asked for it can work it out again, so a
// retry gets the same one although none is stored.
std::string InvitationToken(const v1::Entry& invited, const store::v1::CampaignRow& campaign,
                            const std::string& caller_token);

}  // namespace muster::ledger

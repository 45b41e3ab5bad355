// From a token to a member of a loaded campaign.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "ledger/core.h"

namespace muster::ledger {

struct Membership {
  std::shared_ptr<Campaign> campaign;  // Null for the owner, until a campaign is named.
  std::string member = kOwner;
};

// The token's row. It has no campaign if the token is the owner's.
absl::StatusOr<store::v1::TokenRow> ReadTokenRow(LedgerCore& core, const std::string& token);

// UNAUTHENTICATED unless the token is live. With `kAsLoaded`, one that was revoked passes.
absl::StatusOr<Membership> FindMembership(LedgerCore& core, const std::string& token,
                                          Freshness freshness = Freshness::kCurrent,
                                          Access access = Access::kMember);

// The same in the campaign that `typed` names, which may be empty for a member. It passes a
// public token, so what is then done must check its own access.
absl::StatusOr<Membership> FindMembershipIn(LedgerCore& core, const std::string& token,
                                            const std::string& typed,
                                            Freshness freshness = Freshness::kCurrent);

// For the owner, who may know every campaign's name. It loads nothing.
absl::StatusOr<store::v1::CampaignRow> FindCampaignRow(Store& store, const std::string& typed);

// Refuses a name that would also mean a campaign other than `own`, by its id or by its name.
absl::Status CheckNoOtherCampaignIsCalled(const std::string& name, const std::string& own,
                                          Store& store);

}  // namespace muster::ledger

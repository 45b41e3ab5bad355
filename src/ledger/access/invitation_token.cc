#include "ledger/access/invitation_token.h"

#include "crypto/crypto.h"

namespace muster::ledger {

std::string InvitationToken(const v1::Entry& invited, const store::v1::CampaignRow& campaign,
                            const std::string& caller_token) {
  return TokenFrom(HmacSha256(campaign.invitation_key(), caller_token + invited.salt()));
}

}  // namespace muster::ledger

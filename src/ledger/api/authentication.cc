// Checking a token, and opening a session with it.
#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "ledger/api/campaigns.h"
#include "ledger/core.h"
#include "ledger/read/paging.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

struct Membership {
  std::shared_ptr<Campaign> campaign;  // Null for the owner.
  std::string member;

  bool is_owner() const { return campaign == nullptr; }
};

absl::StatusOr<Membership> FindMembership(LedgerCore& core, const std::string& token) {
  if (core.IsConfiguredOwnerToken(token)) return Membership();
  if (token.empty()) {
    return Refusal(absl::StatusCode::kUnauthenticated, "NO_TOKEN", "no token was given")
        .Try("muster login LINK, with the link from your invitation");
  }
  const absl::StatusOr<store::v1::TokenRow> row = core.store().ReadToken(Sha256(token));
  if (absl::IsNotFound(row.status())) {
    return Refusal(absl::StatusCode::kUnauthenticated, "UNKNOWN_TOKEN",
                   "this server does not know that token")
        .Try("muster login LINK, with the link from your invitation");
  }
  if (!row.ok()) return StoreFailure(row.status());
  if (core.store().IsShared() && row->campaign().empty() && row->member() == kOwner) {
    return Membership();
  }
  ASSIGN_OR_RETURN(std::shared_ptr<Campaign> campaign, core.campaigns().Get(row->campaign()));
  RETURN_IF_ERROR(campaign->Read(row->member()).status());
  return Membership{std::move(campaign), row->member()};
}

// For the owner, who may know every campaign's name.
absl::StatusOr<std::shared_ptr<Campaign>> FindCampaign(LedgerCore& core, const std::string& typed) {
  if (typed.empty()) {
    return Invalid("NO_CAMPAIGN", "no campaign was named").Field("campaign").Try("muster use NAME");
  }
  RETURN_IF_ERROR(CheckName(typed, "the campaign's name"));
  if (const std::string id = IdFrom(typed); !id.empty()) {
    absl::StatusOr<std::shared_ptr<Campaign>> campaign = core.campaigns().Get(id);
    if (!absl::IsNotFound(campaign.status())) return campaign;
  }
  constexpr int kMostSearched = 10'000;
  const auto rows = core.store().ListCampaigns("", kMostSearched);
  if (!rows.ok()) return StoreFailure(rows.status());
  std::vector<Named> known;
  for (const store::v1::CampaignRow& row : *rows) known.push_back({row.id(), row.name()});
  ASSIGN_OR_RETURN(const std::string id, MatchName(typed, known, "campaign"));
  return core.campaigns().Get(id);
}

}  // namespace
}  // namespace ledger

Ledger::Ledger(Store& store, const Rulebook& rulebook, LedgerOptions options)
    : core_(std::make_unique<ledger::LedgerCore>(store, rulebook, std::move(options))) {}

Ledger::~Ledger() = default;

Session::Session(ledger::LedgerCore& core, std::shared_ptr<ledger::Campaign> campaign,
                 std::string member, std::string token)
    : core_(&core),
      campaign_(std::move(campaign)),
      member_(std::move(member)),
      token_(std::move(token)) {}

absl::Status Ledger::CheckToken(const std::string& token) const {
  return ledger::FindMembership(*core_, token).status();
}

absl::Status Ledger::CheckOwner(const std::string& token, const std::string& action) const {
  ASSIGN_OR_RETURN(const ledger::Membership membership, ledger::FindMembership(*core_, token));
  if (membership.is_owner()) return absl::OkStatus();
  return Forbid("OWNER_ONLY", "only the server's owner may ", action)
      .Try("the token in owner.token, in the server's data folder");
}

absl::StatusOr<Session> Ledger::Open(const std::string& token, const std::string& campaign) const {
  ASSIGN_OR_RETURN(ledger::Membership membership, ledger::FindMembership(*core_, token));
  if (membership.is_owner()) {
    ASSIGN_OR_RETURN(auto found, ledger::FindCampaign(*core_, campaign));
    return Session(*core_, std::move(found), ledger::kOwner, token);
  }
  const std::string& id = membership.campaign->row().id();
  if (!campaign.empty() && campaign != id && !SameName(campaign, id)) {
    // The same whether or not the other campaign exists.
    return Forbid("OTHER_CAMPAIGN", "this token opens ", id, ", not ", Quoted(campaign))
        .Try("muster use ", id);
  }
  return Session(*core_, std::move(membership.campaign), std::move(membership.member), token);
}

absl::StatusOr<v1::ListCampaignsResponse> Ledger::ListCampaigns(
    const std::string& token, const v1::ListCampaignsRequest& request) const {
  v1::ListCampaignsResponse response;
  ASSIGN_OR_RETURN(const ledger::Membership membership, ledger::FindMembership(*core_, token));
  if (!membership.is_owner()) {
    *response.add_campaigns() = ledger::ShowCampaign(membership.campaign->row());
    return response;
  }
  ASSIGN_OR_RETURN(const int size, ledger::PageSize(request.page_size()));
  auto rows = core_->store().ListCampaigns(request.page_token(), size + 1);
  if (!rows.ok()) return ledger::StoreFailure(rows.status());
  if (std::ssize(*rows) > size) {
    rows->pop_back();
    response.set_next_page_token(rows->back().id());
  }
  for (const auto& row : *rows) *response.add_campaigns() = ledger::ShowCampaign(row);
  return response;
}

}  // namespace muster

// Checking a token, and opening a session with it.
#include <utility>

#include "base/status.h"
#include "ledger/access/membership.h"
#include "ledger/api/campaigns.h"
#include "ledger/core.h"
#include "ledger/read/paging.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {

Ledger::Ledger(Store& store, const Rulebook& rulebook, LedgerOptions options)
    : core_(std::make_unique<ledger::LedgerCore>(store, rulebook, std::move(options))) {}

Ledger::~Ledger() = default;

Store& Ledger::store() const { return core_->store(); }

size_t Ledger::most_log_bytes() const {
  return core_->options().log_quota + core_->options().write_bytes;
}

Session::Session(ledger::LedgerCore& core, std::shared_ptr<ledger::Campaign> campaign,
                 std::string member, std::string token, std::stop_token stop)
    : core_(&core),
      campaign_(std::move(campaign)),
      member_(std::move(member)),
      token_(std::move(token)),
      stop_(std::move(stop)) {}

absl::Status Ledger::CheckToken(const std::string& token) const {
  return ledger::FindMembership(*core_, token).status();
}

absl::Status Ledger::CheckBearer(const std::string& token) const {
  const absl::Status checked =
      ledger::FindMembership(*core_, token, ledger::Freshness::kCurrent, ledger::Access::kPublic)
          .status();
  return checked.ok() || DetailOf(checked).reason() == ledger::kOpenInvitation ? absl::OkStatus()
                                                                               : checked;
}

absl::Status Ledger::CheckOwner(const std::string& token, const std::string& action) const {
  ASSIGN_OR_RETURN(const ledger::Membership membership, ledger::FindMembership(*core_, token));
  if (membership.campaign == nullptr) return absl::OkStatus();
  return Forbid("OWNER_ONLY", "only the server's owner may ", action)
      .TryTyping("the token in owner.token, in the server's data folder");
}

absl::StatusOr<std::string> Ledger::TenantOf(const std::string& token) const {
  ASSIGN_OR_RETURN(const store::v1::TokenRow holder, ledger::ReadTokenRow(*core_, token));
  if (holder.campaign().empty()) return "";
  const absl::StatusOr<store::v1::CampaignRow> row = core_->store().ReadCampaign(holder.campaign());
  // Any failure is for the check of the token to report.
  return row.ok() && !row->origin().empty() ? row->origin() : holder.campaign();
}

absl::StatusOr<Session> Ledger::Open(const std::string& token, const std::string& campaign,
                                     std::stop_token stop) const {
  ASSIGN_OR_RETURN(ledger::Membership found, ledger::FindMembershipIn(*core_, token, campaign));
  return Session(*core_, std::move(found.campaign), std::move(found.member), token,
                 std::move(stop));
}

absl::StatusOr<Session> Ledger::OpenAsSpectator(const std::string& id) const {
  ASSIGN_OR_RETURN(auto campaign, core_->campaigns().Get(id));
  return Session(*core_, std::move(campaign), ledger::kServerReader, "", {});
}

absl::Time Ledger::Now() const { return core_->options().clock(); }

absl::StatusOr<v1::Member> Session::Caller(absl::string_view referee_to) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  if (!referee_to.empty()) RETURN_IF_ERROR(RequireReferee(handle.caller, referee_to));
  return handle.caller.member;
}

const std::string& Session::campaign_id() const { return campaign_->row().id(); }

void Ledger::SaveSnapshots() const {
  for (const auto& campaign : core_->campaigns().Loaded()) campaign->SaveSnapshot();
}

absl::StatusOr<v1::ListCampaignsResponse> Ledger::ListCampaigns(
    const std::string& token, const v1::ListCampaignsRequest& request) const {
  v1::ListCampaignsResponse response;
  ASSIGN_OR_RETURN(const ledger::Membership membership, ledger::FindMembership(*core_, token));
  if (membership.campaign != nullptr) {
    *response.add_campaigns() = ledger::ShowCampaign(membership.campaign->row());
    response.mutable_campaigns(0)->set_name(membership.campaign->Name());
    return response;
  }
  ASSIGN_OR_RETURN(const int size, ledger::PageSize(request.page_size()));
  auto rows = core_->store().ListCampaigns(request.page_token(), size + 1);
  if (!rows.ok()) return ledger::StoreFailure(rows.status());
  if (std::ssize(*rows) > size) {
    rows->pop_back();
    response.set_next_page_token(rows->back().id());
  }
  std::erase_if(*rows, IsDeleted);
  for (const auto& row : *rows) *response.add_campaigns() = ledger::ShowCampaign(row);
  return response;
}

}  // namespace muster

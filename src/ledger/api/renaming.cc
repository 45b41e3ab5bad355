// Renaming a member or the campaign.

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/membership.h"
#include "ledger/access/newcomers.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/core.h"
#include "muster/ledger.h"
#include "muster/refusal.h"
#include "text/names.h"

namespace muster {
namespace ledger {
namespace {

absl::Status AddRenamed(const std::string& member, const std::string& former_name,
                        const std::string& name, Transaction& transaction) {
  RETURN_IF_ERROR(CheckName(name, "the name"));
  if (IdFrom(name).empty())
    return Invalid("BAD_NAME", "a name needs a letter or a digit").Field("name");
  if (name == former_name) return Refuse("NO_CHANGE", "that is the name already").Field("name");
  v1::Entry entry = transaction.NewEntry();
  v1::Renamed& renamed = *entry.mutable_record()->mutable_renamed();
  renamed.set_member(member);
  renamed.set_name(name);
  renamed.set_former_name(former_name);
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

absl::Status PlanRenamingMember(const v1::RenameMemberRequest& request, Transaction& transaction) {
  const RecordState& records = transaction.history().records();
  std::string member = transaction.caller().member.id();
  if (!request.member().empty()) {
    ASSIGN_OR_RETURN(member, MatchMemberOrOwner(records, request.member()));
  }
  if (member != transaction.caller().member.id()) {
    RETURN_IF_ERROR(RequireReferee(transaction.caller(), "rename another member"));
  }
  RETURN_IF_ERROR(
      AddRenamed(member, PersonName(records.people(), member, ""), request.name(), transaction));
  return CheckNameIsFree(*records.people(), transaction.position().settings(), member,
                         request.name());
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::RenameMemberResponse> Session::RenameMember(
    const v1::RenameMemberRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanRenamingMember(request, transaction);
  };
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, ledger::WriteOptionsOf(request), plan));
  v1::RenameMemberResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

absl::StatusOr<v1::RenameCampaignResponse> Session::RenameCampaign(
    const v1::RenameCampaignRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    store::v1::CampaignRow row = campaign_->RowIn(transaction.history());
    RETURN_IF_ERROR(ledger::CheckNoOtherCampaignIsCalled(request.name(), row.id(), core_->store()));
    row.set_renamed_to(request.name());
    transaction.ReplaceRow(std::move(row));
    return ledger::AddRenamed("", campaign_->NameIn(transaction.history()), request.name(),
                              transaction);
  };
  const auto write_options = ledger::WriteOptionsOf(request, {.referee_to = "rename the campaign"});
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  v1::RenameCampaignResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

}  // namespace muster

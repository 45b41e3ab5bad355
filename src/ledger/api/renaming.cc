// Renaming a member or the campaign.

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/membership.h"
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

// Entries are shown by name, so nobody may pass for someone else.
absl::Status CheckNameIsFree(const People& people, const v1::Settings& settings,
                             const std::string& member, const std::string& name) {
  const auto taken = [&](const std::string& holder) -> absl::Status {
    return Refuse("NAME_TAKEN", Quoted(name), " already means ", holder)
        .Field("name")
        .Try("adding an initial or a surname");
  };
  if (PassesForReferee(name)) return taken("the referee");
  for (const v1::Seat& seat : settings.seats()) {
    if (SameName(name, seat.name()) || SameName(name, seat.id())) return taken("a side");
    if (IdFrom(name).ends_with("-for-" + seat.id())) return taken("someone who acts for a side");
  }
  for (const auto& [id, person] : people) {
    const bool is_theirs = SameName(name, id) || (!person.left && SameName(name, person.name));
    if (id != member && is_theirs) return taken("the member " + id);
  }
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
    store::v1::CampaignRow row = campaign_->row();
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

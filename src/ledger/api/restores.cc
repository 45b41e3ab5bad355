// What follows the taking and the restoring of a backup.
#include <set>

#include "base/name_lookup.h"
#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/core.h"
#include "muster/ledger.h"
#include "muster/refusal.h"

namespace muster {
namespace ledger {
namespace {

absl::Status PlanRestore(Transaction& transaction) {
  v1::Entry entry = transaction.NewEntry();
  entry.mutable_record()->mutable_restored();
  transaction.AddRecord(std::move(entry));
  if (transaction.history().records().closed()) return absl::OkStatus();
  // The old seeds stay hidden: the server that was backed up may still be rolling with them.
  transaction.MakeSeeds(transaction.next_number());
  transaction.AddSeeded();
  return absl::OkStatus();
}

absl::Status PlanConfirmation(const v1::ConfirmMembersRequest& request, Transaction& transaction) {
  const RecordState& records = transaction.history().records();
  if (!records.HasUnconfirmedMembers()) {
    return Refuse("NOTHING_TO_CONFIRM", "no member's token is waiting to be confirmed")
        .TryTyping("muster members");
  }
  std::set<std::string> revoked;
  for (const std::string& typed : request.revoke()) {
    const absl::StatusOr<std::string> id = records.MatchMember(typed);
    if (!id.ok()) return Refusal(id.status()).Field("revoke");
    if (records.FindMember(*id)->revoked() || !revoked.insert(*id).second) continue;
    v1::Entry entry = transaction.NewEntry();
    entry.set_note("It was not confirmed after the restore.");
    entry.mutable_record()->mutable_revoked()->set_member(*id);
    transaction.AddRecord(std::move(entry));
  }
  v1::Entry entry = transaction.NewEntry();
  entry.mutable_record()->mutable_members_confirmed();
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::ConfirmMembersResponse> Session::ConfirmMembers(
    const v1::ConfirmMembersRequest& request) const {
  if (member_ != ledger::kOwner) {
    RETURN_IF_ERROR(campaign_->Read(member_).status());
    return Forbid("OWNER_ONLY", "only the server's owner may confirm the members")
        .TryTyping("the token in owner.token, in the server's data folder");
  }
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanConfirmation(request, transaction);
  };
  ASSIGN_OR_RETURN(
      const ledger::WriteResult result,
      campaign_->Write(member_, ledger::WriteOptionsOf(request, {.open = false, .quota = false}),
                       plan));
  v1::ConfirmMembersResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

absl::Status Ledger::NoteBackup() const { return core_->NoteBackup(); }

absl::Status Ledger::RecordRestore(const std::string& campaign) const {
  ASSIGN_OR_RETURN(const auto restored, core_->campaigns().Get(campaign));
  const ledger::WriteOptions write_options{.preconditions = {.open = false, .quota = false}};
  return restored
      ->Write(ledger::kOwner, write_options,
              [](ledger::Transaction& transaction) { return ledger::PlanRestore(transaction); })
      .status();
}

}  // namespace muster

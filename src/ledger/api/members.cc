// Inviting, revoking and unsealing.
#include <algorithm>

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/invitation_token.h"
#include "ledger/access/newcomers.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/read/paging.h"
#include "ledger/read/titles.h"
#include "ledger/write/submit.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace ledger {
namespace {

absl::Status CheckInvitation(const v1::InviteRequest& request) {
  const v1::Role role = request.role();
  const bool seated = !request.seat().empty();
  if (request.open()) {
    const bool bare = role == v1::ROLE_UNSPECIFIED && !seated && request.name().empty() &&
                      !request.hand_over() && !request.drop_sealed_orders();
    if (bare) return absl::OkStatus();
    return Invalid("BAD_INVITATION", "an open invitation is for no one role, seat or name")
        .Field("open")
        .TryTyping("muster invite --open");
  }
  if (role == v1::ROLE_UNSPECIFIED || !v1::Role_IsValid(role)) {
    return Invalid("NO_ROLE", "an invitation needs a role")
        .Field("role")
        .TryTyping("muster invite SEAT|referee|spectator");
  }
  if (!seated && (role == v1::ROLE_PLAYER || request.hand_over())) {
    return Invalid("NO_SEAT", "the invitation names no seat")
        .Field("seat")
        .TryTyping("muster invite SEAT");
  }
  if (seated && OnlyWatches(role)) {
    return Invalid("SPECTATOR", role == v1::ROLE_BOT ? "a bot" : "a spectator", " has no seat")
        .Field("seat");
  }
  if (request.drop_sealed_orders() && !request.hand_over()) {
    return Invalid("NO_HAND_OVER", "sealed orders are dropped only when a seat is handed over")
        .TryTyping("muster invite SEAT --hand-over");
  }
  return CheckName(request.name(), "the member's name");
}

absl::StatusOr<v1::Member> NewMember(const v1::InviteRequest& request,
                                     const Transaction& transaction) {
  RETURN_IF_ERROR(CheckInvitation(request));
  const RecordState& records = transaction.history().records();
  RETURN_IF_ERROR(CheckRoomForMember(records));
  v1::Member member;
  member.set_role(request.open() ? v1::ROLE_SPECTATOR : request.role());
  member.set_open_invitation(request.open());
  member.set_name(request.name());
  if (!request.seat().empty()) {
    ASSIGN_OR_RETURN(*member.mutable_seat(),
                     MatchSeat(transaction.position().settings(), request.seat()));
  }
  RETURN_IF_ERROR(CheckTokenShowsNoMore(member, transaction));
  const std::string stem = request.open()                      ? "open-invitation"
                           : member.role() == v1::ROLE_PLAYER  ? member.seat()
                           : member.role() == v1::ROLE_REFEREE ? "referee"
                           : member.role() == v1::ROLE_BOT     ? "bot"
                                                               : "spectator";
  member.set_id(
      FreeId(stem, [&](const std::string& id) { return records.people()->contains(id); }));
  return member;
}

absl::Status VacateSeat(const std::string& seat, Transaction& transaction) {
  if (transaction.caller().member.seat() == seat) {
    return Refuse("OWN_SEAT", "handing over the seat that you play would end your own token")
        .Try("asking another referee or the server's owner");
  }
  for (const v1::Member& holder : transaction.history().records().members()) {
    if (holder.seat() != seat || holder.revoked()) continue;
    v1::Entry entry = transaction.NewEntry();
    entry.set_note("The seat was handed over.");
    entry.mutable_record()->mutable_revoked()->set_member(holder.id());
    transaction.AddRecord(std::move(entry));
  }
  return absl::OkStatus();
}

absl::Status DropSealedOrders(const std::string& seat, Transaction& transaction) {
  if (transaction.history().records().closed() ||
      transaction.position().ledger_state().ended.has_value()) {
    return absl::OkStatus();  // They will never be carried out.
  }
  RETURN_IF_ERROR(RequireSeesEverything(transaction.caller(), "drop another seat's sealed orders"));
  // One at a time, since a seat that is no longer ready may have a draft again.
  while (true) {
    const auto drafted = transaction.seat_drafts().ApplyTo(transaction.position(), {seat}).position;
    std::vector<v1::Order> commands =
        (drafted ? *drafted : transaction.position()).game().Withdrawals(seat);
    if (commands.empty()) break;
    v1::Order& command = commands.front();
    command.set_seat(seat);
    DiceSource dice_source(transaction, DiceSource::Use::kCorrection);
    ASSIGN_OR_RETURN(const SubmitResult submitted,
                     SubmitCommand(command, EntryPoint::kPlay, transaction.NewEntry(), dice_source,
                                   transaction));
    if (submitted.stopped) break;
  }
  return absl::OkStatus();
}

absl::Status PlanRevoking(const v1::RevokeRequest& request, Transaction& transaction) {
  const RecordState& records = transaction.history().records();
  ASSIGN_OR_RETURN(const std::string id, records.MatchMember(request.member()));
  if (records.FindMember(id)->revoked()) {
    return Refuse("ALREADY_REVOKED", "the token of ", MemberInWords(records.people(), id),
                  " is already revoked")
        .TryTyping("muster members");
  }
  ASSIGN_OR_RETURN(v1::Entry entry, transaction.NewEntry(request.reason(), "the reason"));
  entry.mutable_record()->mutable_revoked()->set_member(id);
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

absl::Status PlanUnsealing(const v1::UnsealRequest& request, Transaction& transaction) {
  // A campaign that has moved keeps its secrets, so taking an archive of it may need this.
  const RecordState& records = transaction.history().records();
  if (!records.moved()) RETURN_IF_ERROR(RequireOpen(records));
  ASSIGN_OR_RETURN(v1::Entry entry, transaction.NewEntryWithReason(request.reason()));
  if (IsNeutralReferee(transaction.caller().member, transaction.position().settings())) {
    return Refuse("NOT_SEALED", "you are a neutral referee, and see everything already");
  }
  entry.mutable_record()->mutable_unsealed();
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::InviteResponse> Session::Invite(const v1::InviteRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(const v1::Member member, ledger::NewMember(request, transaction));
    if (request.hand_over()) RETURN_IF_ERROR(ledger::VacateSeat(member.seat(), transaction));
    if (request.drop_sealed_orders()) {
      RETURN_IF_ERROR(ledger::DropSealedOrders(member.seat(), transaction));
    }
    transaction.AddInvited(member, campaign_->row(), token_);
    return absl::OkStatus();
  };
  const auto write_options =
      ledger::WriteOptionsOf(request, {.referee_to = "invite members", .open = false});
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  const v1::Entry& invited = result.entries.back()->entry;
  v1::InviteResponse response;
  *response.mutable_member() = invited.record().invited().member();
  if (!request.validate_only()) {
    response.set_token(ledger::InvitationToken(invited, campaign_->row(), token_));
  }
  *response.mutable_entries() = result.Shown();
  return response;
}

absl::StatusOr<v1::ListMembersResponse> Session::ListMembers(
    const v1::ListMembersRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::ReadHandle handle, campaign_->Read(member_));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  v1::ListMembersResponse response;
  int64_t index = 0;
  for (v1::Member member : handle.history.records().members()) {
    if (ledger::WaitsForSeat(member, *handle.history.position())) member.set_waiting(true);
    pager.AddIfFits(index++, member, *response.mutable_members());
  }
  response.set_next_page_token(pager.next_token());
  return response;
}

absl::StatusOr<v1::RevokeResponse> Session::Revoke(const v1::RevokeRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanRevoking(request, transaction);
  };
  auto write_options =
      ledger::WriteOptionsOf(request, {.referee_to = "revoke a token",
                                       .open = false,
                                       .quota = ledger::NeedsQuota(request.reason())});
  write_options.urgent = !request.validate_only();
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  v1::RevokeResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

absl::StatusOr<v1::UnsealResponse> Session::Unseal(const v1::UnsealRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanUnsealing(request, transaction);
  };
  const auto write_options =
      ledger::WriteOptionsOf(request, {.referee_to = "unseal", .open = false});
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, write_options, plan));
  v1::UnsealResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

}  // namespace muster

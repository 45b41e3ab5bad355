// Asking for a seat with an open invitation, and being let in.

#include <algorithm>
#include <set>

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/invitation_token.h"
#include "ledger/access/membership.h"
#include "ledger/access/newcomers.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/core.h"
#include "ledger/write/submit.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::ledger {
namespace {

absl::Status CheckAsking(const v1::AskForSeatRequest& request) {
  constexpr size_t kShortestNonce = 16;
  RETURN_IF_ERROR(CheckName(request.name(), "your name"));
  if (IdFrom(request.name()).empty())
    return Invalid("BAD_NAME", "a name needs a letter or a digit").Field("name");
  if (IsReservedSeat(request.name())) {
    return Refuse("NAME_TAKEN", Quoted(request.name()), " means another thing").Field("name");
  }
  if (request.request_id().empty() || request.nonce().size() >= kShortestNonce)
    return absl::OkStatus();
  return Invalid("NO_NONCE", "a request id needs a nonce of ", kShortestNonce,
                 " or more random characters")
      .Field("nonce");
}

absl::StatusOr<v1::Member> NewApplicant(const v1::AskForSeatRequest& request,
                                        const Transaction& transaction) {
  const RecordState& records = transaction.history().records();
  RETURN_IF_ERROR(CheckAsking(request));
  RETURN_IF_ERROR(CheckRoomForMember(records));
  const auto waits = [](const v1::Member& member) { return member.waiting() && !member.revoked(); };
  if (std::ranges::count_if(records.members(), waits) >= limits::kWaitingMembers) {
    return Refuse("QUOTA_FULL", limits::kWaitingMembers, " people are already waiting for a seat")
        .Try("asking the referee to answer them");
  }
  // A referee may have made their seat already, so a seat's name is free. Who holds the invitation
  // is not told whose a name is.
  People present = *records.people();
  std::erase_if(present, [](const auto& person) { return person.second.left; });
  if (!CheckNameIsFree(present, v1::Settings(), "", request.name()).ok()) {
    return Refuse("NAME_TAKEN", "the name ", Quoted(request.name()), " is taken")
        .Field("name")
        .Try("adding an initial or a surname");
  }
  v1::Member member;
  member.set_id(FreeId(IdFrom(request.name()),
                       [&](const std::string& id) { return records.people()->contains(id); }));
  member.set_role(v1::ROLE_SPECTATOR);
  member.set_name(request.name());
  member.set_waiting(true);
  return member;
}

// A rewind can take a seat away and leave its player, who would share a new seat with the same id.
absl::Status CheckNobodyElseHolds(const std::string& seat, const v1::Member& member,
                                  const RecordState& records) {
  for (const v1::Member& holder : records.members()) {
    if (holder.seat() != seat || holder.revoked() || holder.seat() == member.seat()) continue;
    return Refuse("SEAT_TAKEN", "the new seat would be the one that ",
                  PersonName(records.people(), holder.id()), " had before a correction")
        .TryTyping("muster admit ", holder.id(), " first");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> AddSeatFor(const v1::Member& member, Transaction& transaction) {
  v1::Seat wanted;
  wanted.set_id(member.seat());
  wanted.set_name(member.name().empty() ? member.seat() : member.name());
  const std::optional<v1::Order> seating = transaction.position().game().Seating(wanted);
  if (!seating.has_value()) {
    return Invalid("NO_SEAT", "in this rule system a newcomer plays a seat that is there already")
        .Field("seat")
        .TryTyping("muster admit ", member.id(), " --seat SEAT");
  }
  DiceSource dice_source(transaction, DiceSource::Use::kCorrection);
  const absl::Status added =
      SubmitCommand(*seating, EntryPoint::kPlay, transaction.NewEntry(), dice_source, transaction)
          .status();
  if (DetailOf(added).reason() == "NAME_TAKEN") {
    return Refusal(added).Field("seat").TryTyping("muster admit ", member.id(),
                                                  " --seat SEAT, if that seat is theirs");
  }
  RETURN_IF_ERROR(added);
  std::string seat = transaction.position().settings().seats().rbegin()->id();
  RETURN_IF_ERROR(CheckNobodyElseHolds(seat, member, transaction.history().records()));
  return seat;
}

absl::Status AdmitOne(v1::Member member, const std::string& seat, Transaction& transaction) {
  if (!WaitsForSeat(member, *transaction.history().position())) {
    return Refuse("NOT_WAITING", PersonName(transaction.history().records().people(), member.id()),
                  " is not waiting for a seat")
        .Field("members")
        .TryTyping("muster members");
  }
  member.set_role(v1::ROLE_PLAYER);
  if (seat.empty() && !HasSeat(transaction.position().settings(), member.seat())) {
    ASSIGN_OR_RETURN(*member.mutable_seat(), AddSeatFor(member, transaction));
  } else if (!seat.empty()) {
    ASSIGN_OR_RETURN(*member.mutable_seat(), MatchSeat(transaction.position().settings(), seat));
    RETURN_IF_ERROR(CheckTokenShowsNoMore(member, transaction));
  }
  v1::Entry entry = transaction.NewEntry();
  entry.mutable_record()->mutable_admitted()->set_member(member.id());
  entry.mutable_record()->mutable_admitted()->set_seat(member.seat());
  transaction.AddRecord(std::move(entry));
  return absl::OkStatus();
}

absl::Status PlanAdmission(const v1::AdmitRequest& request, Transaction& transaction) {
  if (request.members().empty() || request.members_size() > limits::kWaitingMembers) {
    return Invalid("OUT_OF_RANGE", "name from 1 to ", limits::kWaitingMembers, " people to let in")
        .Field("members");
  }
  const RecordState& records = transaction.history().records();
  std::set<std::string> admitted;
  for (const std::string& typed : request.members()) {
    ASSIGN_OR_RETURN(const std::string id, records.MatchMember(typed));
    if (!admitted.insert(id).second) continue;
    if (transaction.IsFull())
      return Refuse("WRITE_TOO_LARGE", "that is too many to let in at once").Try("fewer at a time");
    RETURN_IF_ERROR(AdmitOne(*records.FindMember(id), request.seat(), transaction));
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace muster::ledger

namespace muster {

absl::StatusOr<v1::AskForSeatResponse> Ledger::AskForSeat(
    const std::string& token, const v1::AskForSeatRequest& request) const {
  ASSIGN_OR_RETURN(
      const ledger::Membership invitation,
      ledger::FindMembershipIn(*core_, token, request.campaign(), ledger::Freshness::kAsLoaded));
  ledger::Campaign& campaign = *invitation.campaign;
  const auto plan = [&](ledger::Transaction& transaction) -> absl::Status {
    if (request.validate_only() && request.name().empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const v1::Member member, ledger::NewApplicant(request, transaction));
    transaction.AddInvited(member, campaign.row(), token);
    return absl::OkStatus();
  };
  const auto write_options =
      ledger::WriteOptionsOf(request, {.access = ledger::Access::kOpenInvitation});
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign.Write(invitation.member, write_options, plan));
  v1::AskForSeatResponse response;
  response.set_campaign(campaign.row().id());
  response.set_campaign_name(campaign.Name());
  if (result.entries.empty()) return response;
  const v1::Entry& asked = result.entries.back()->entry;
  *response.mutable_member() = asked.record().invited().member();
  if (!request.validate_only())
    response.set_token(ledger::InvitationToken(asked, campaign.row(), token));
  return response;
}

absl::StatusOr<v1::AdmitResponse> Session::Admit(const v1::AdmitRequest& request) const {
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanAdmission(request, transaction);
  };
  ASSIGN_OR_RETURN(
      const ledger::WriteResult result,
      campaign_->Write(member_, ledger::WriteOptionsOf(request, {.referee_to = "let people in"}),
                       plan));
  v1::AdmitResponse response;
  for (const auto& written : result.entries) {
    if (!written->entry.record().has_admitted()) continue;
    const v1::Admitted& admitted = written->entry.record().admitted();
    v1::Member& member = *response.add_members();
    member.set_id(admitted.member());
    member.set_role(v1::ROLE_PLAYER);
    member.set_seat(admitted.seat());
    member.set_name(PersonName(result.viewer.people, member.id(), ""));
  }
  return response;
}

}  // namespace muster

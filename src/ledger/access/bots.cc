#include "ledger/access/bots.h"

#include <algorithm>

#include "base/status.h"
#include "ledger/access/filter.h"
#include "ledger/read/titles.h"
#include "muster/refusal.h"

namespace muster::ledger {

absl::StatusOr<Caller> ActingFor(const History& history, const Caller& bot,
                                 const std::string& typed) {
  if (bot.member.role() != v1::ROLE_BOT) {
    return Forbid("BOT_ONLY", "only a bot gives commands for a member").Field("for_member");
  }
  const RecordState& records = history.records();
  ASSIGN_OR_RETURN(const std::string id, records.MatchMember(typed));
  const v1::Member& member = *records.FindMember(id);
  if (member.revoked() || std::ranges::count(member.bots(), bot.member.id()) == 0) {
    return Forbid("BOT_NOT_ALLOWED", MemberInWords(records.people(), id),
                  " has not allowed this bot to give their commands")
        .Field("for_member")
        .Try("asking them to allow it");
  }
  ASSIGN_OR_RETURN(Caller caller, Identify(history, id));
  caller.viewer.sees_everything = false;
  caller.bot = bot.member.id();
  return caller;
}

bool HasSecretsFromBot(const Caller& caller, const Position& position,
                       const SeatDrafts& seat_drafts, absl::Time time) {
  if (caller.bot.empty()) return false;
  return seat_drafts.ApplyTo(position, caller.viewer).position != nullptr ||
         ShowView(position, time, caller.viewer).SerializeAsString() !=
             ShowView(position, time, caller.ReplyViewer()).SerializeAsString();
}

absl::Status WithoutCause(const Caller& caller, const absl::Status& refused) {
  if (absl::IsInternal(refused)) return absl::InternalError("the rules met a bug");
  return Refuse("REFUSED_IN_SECRET", "that is refused, and the cause could tell a secret of ",
                MemberInWords(caller.viewer.people, caller.member.id()))
      .Try("giving the command in Muster itself, which says why");
}

}  // namespace muster::ledger

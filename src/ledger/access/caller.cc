#include "ledger/access/caller.h"

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "muster/public_token.h"
#include "muster/refusal.h"
#include "text/labels.h"

namespace muster::ledger {
namespace {

absl::StatusOr<Caller> IdentifyReader(const RecordState& records, const std::string& reader,
                                      Access access) {
  if (reader == kPublicReader && !records.published()) return NotPublished();
  if (reader == kPublicReader && access != Access::kPublic) return MembersOnly();
  Caller caller{.viewer = {.people = records.people()}};
  caller.member.set_role(v1::ROLE_SPECTATOR);
  return caller;
}

}  // namespace

absl::Status NotPublished() {
  return Unknown("NOT_PUBLISHED", "there is no public campaign at this address")
      .Try("asking its referee to publish it, or for an invitation");
}

v1::Actor Caller::AsSelf() const {
  v1::Actor actor;
  actor.set_member(member.id());
  actor.set_role(member.role());
  if (!is_referee()) actor.set_seat(member.seat());
  actor.set_bot(bot);
  return actor;
}

absl::StatusOr<std::string> MatchMemberOrOwner(const RecordState& records,
                                               const std::string& typed) {
  if (SameName(typed, kOwner) || SameName(typed, PersonName(records.people(), kOwner)))
    return kOwner;
  return records.MatchMember(typed);
}

bool IsNeutralReferee(const v1::Member& member, const v1::Settings& settings) {
  return member.role() == v1::ROLE_REFEREE && member.seat().empty() &&
         settings.referee() != v1::REFEREEING_PLAYING;
}

absl::StatusOr<Caller> Identify(const History& history, const std::string& member, Access access) {
  const RecordState& records = history.records();
  if (member == kPublicReader || member == kServerReader)
    return IdentifyReader(records, member, access);
  const v1::Member* known = records.FindMember(member);
  if (member != kOwner && (known == nullptr || known->revoked())) {
    return Refusal(absl::StatusCode::kUnauthenticated, "TOKEN_REVOKED",
                   "this token has been revoked")
        .Try("asking a referee for a new invitation");
  }
  Caller caller{member == kOwner ? OwnerMember() : *known};
  if (caller.member.unconfirmed()) {
    return Refusal(absl::StatusCode::kUnauthenticated, "MEMBERS_UNCONFIRMED",
                   "the campaign was restored from a backup, and this token waits for the server's "
                   "owner to confirm its members")
        .Try("asking the server's owner, and then the same token again");
  }
  if (caller.member.waiting()) {
    return Forbid("NOT_ADMITTED", "you have asked for a seat, and a referee has yet to let you in")
        .Try("the same again later");
  }
  if (caller.member.open_invitation() && access != Access::kOpenInvitation) {
    return Forbid(kOpenInvitation, "this is an open invitation, which only lets you ask for a seat")
        .TryTyping("muster join LINK --name NAME");
  }
  if (!caller.member.open_invitation() && access == Access::kOpenInvitation) {
    return Forbid("ALREADY_MEMBER", "this token is a member's own, and no open invitation")
        .TryTyping("muster login LINK");
  }
  caller.viewer.seat = caller.member.seat();
  caller.viewer.people = records.people();
  caller.member.set_name(PersonName(records.people(), member, ""));
  caller.viewer.sees_everything = records.secrets_are_open() ||
                                  IsNeutralReferee(caller.member, history.position()->settings()) ||
                                  (caller.is_referee() && records.IsUnsealed(member));
  return caller;
}

absl::Status RequireReferee(const Caller& caller, absl::string_view action) {
  if (caller.is_referee()) return absl::OkStatus();
  return Forbid("REFEREE_ONLY", "only a referee may ", action).Try("asking a referee");
}

absl::Status RequireSeesEverything(const Caller& caller, absl::string_view action) {
  if (caller.viewer.sees_everything) return absl::OkStatus();
  RETURN_IF_ERROR(RequireReferee(caller, action));
  return Forbid("SEALED", "a playing referee must unseal to ", action)
      .TryTyping("muster unseal --reason TEXT");
}

absl::Status RequireOpen(const RecordState& records) {
  if (!records.closed()) return absl::OkStatus();
  if (records.moved()) {
    return Refuse("CLOSED", "the campaign has moved, and play goes on in a copy elsewhere")
        .Try("asking a referee for an invitation to it");
  }
  return Refuse("CLOSED", "the campaign is closed, and nothing in it changes any more")
      .TryTyping("muster fork NEW");
}

absl::StatusOr<Viewer> LookAs(const Caller& caller, const v1::Settings& settings,
                              const std::string& seen_by) {
  if (seen_by.empty()) return caller.viewer;
  if (SameName(seen_by, "spectator")) return Viewer{.people = caller.viewer.people};
  ASSIGN_OR_RETURN(const std::string seat, MatchSeat(settings, seen_by));
  if (seat != caller.member.seat()) {
    RETURN_IF_ERROR(RequireSeesEverything(caller, "look as another seat"));
  }
  return Viewer{.seat = seat, .people = caller.viewer.people};
}

absl::StatusOr<NamedSeat> ActFor(const Caller& caller, const v1::Settings& settings,
                                 const std::string& typed) {
  if (typed.empty()) return NamedSeat();
  if (SameName(typed, "referee")) {
    RETURN_IF_ERROR(RequireReferee(caller, "act as the referee"));
    return NamedSeat("");
  }
  ASSIGN_OR_RETURN(const std::string seat, MatchSeat(settings, typed));
  if (seat != caller.member.seat()) {
    if (!caller.bot.empty()) {
      return Forbid("OTHER_SEAT", "a bot acts only for a member's own seat")
          .Try("giving the command for that seat's player");
    }
    RETURN_IF_ERROR(RequireReferee(caller, "act for another seat"));
    RETURN_IF_ERROR(RequireSeesEverything(caller, "act for another seat"));
  }
  return NamedSeat(seat);
}

v1::Actor ActorOf(const Caller& caller, const VerbInfo& verb, const NamedSeat& seat) {
  v1::Actor actor = caller.AsSelf();
  if (seat.has_value()) {
    actor.set_seat(*seat);
  } else if (verb.giver != v1::GIVER_REFEREE && !verb.override) {
    actor.set_seat(caller.member.seat());
  }
  return actor;
}

absl::Status CheckGiver(const v1::Actor& actor, const VerbInfo& verb,
                        const LedgerState& ledger_state) {
  const bool referee = actor.role() == v1::ROLE_REFEREE;
  const bool for_referees = verb.giver == v1::GIVER_REFEREE || verb.override;
  if (for_referees && !referee) {
    return Forbid("REFEREE_ONLY", "only a referee may give ", QuotedField(verb.name))
        .TryTyping("muster actions");
  }
  if (verb.giver == v1::GIVER_REFEREE && !actor.seat().empty()) {
    return Forbid("REFEREE_ONLY", QuotedField(verb.name),
                  " is the referee's to give, and no seat's")
        .TryTyping("the same without --as");
  }
  if (verb.giver != v1::GIVER_ANYONE && actor.role() == v1::ROLE_BOT) {
    return Forbid("NO_MEMBER", "a bot gives ", QuotedField(verb.name),
                  " only for a member who has allowed it")
        .Field("for_member");
  }
  if (verb.giver != v1::GIVER_ANYONE && actor.role() == v1::ROLE_SPECTATOR) {
    return Forbid("SPECTATOR", "a spectator may not give ", QuotedField(verb.name))
        .TryTyping("muster actions");
  }
  if (ledger_state.ended.has_value() && !verb.override) {
    return Refuse("ENDED", "the campaign is over").TryTyping("muster status");
  }
  if (verb.giver == v1::GIVER_SEAT && actor.seat().empty()) {
    return Refuse("NO_SEAT", QuotedField(verb.name), " is given for a seat, and none was named")
        .TryTyping("muster do ", verb.name, " ... --as SEAT");
  }
  return absl::OkStatus();
}

}  // namespace muster::ledger

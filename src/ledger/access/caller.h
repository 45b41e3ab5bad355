// Who is calling, what they may see, and whom they may act for.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "ledger/log/history.h"
#include "muster/owner.h"

namespace muster::ledger {

// Two readers who are no members, and never see a secret. No member's id has a slash.
inline constexpr char kPublicReader[] = "/public";  // Anyone, once the campaign is published.
inline constexpr char kServerReader[] = "/server";  // The server itself, gathering news.

// Whether it has no part in the game, and sees only what is public.
inline bool OnlyWatches(v1::Role role) {
  return role == v1::ROLE_SPECTATOR || role == v1::ROLE_BOT;
}

struct Caller {
  v1::Member member;
  Viewer viewer;
  std::string bot;  // The one that is giving commands for `member`, if any.

  // The member whose token was used, and to whom the request's id belongs.
  const std::string& sender() const { return bot.empty() ? member.id() : bot; }
  // What the reply may show.
  Viewer ReplyViewer() const { return bot.empty() ? viewer : Viewer{.people = viewer.people}; }

  bool is_referee() const { return member.role() == v1::ROLE_REFEREE; }
  // Acting for no one else: a player for their seat, anyone else as such.
  v1::Actor AsSelf() const;
};

// As RecordState::MatchMember, but it also knows the server's owner.
absl::StatusOr<std::string> MatchMemberOrOwner(const RecordState& records,
                                               const std::string& typed);

// Whether a member sees every secret without unsealing. A referee with a seat never does.
bool IsNeutralReferee(const v1::Member& member, const v1::Settings& settings);

// The reason for which the token of an open invitation is refused.
inline constexpr char kOpenInvitation[] = "OPEN_INVITATION";

// Who a call is for. What the public may read, so may every member.
enum class Access { kMember, kOpenInvitation, kPublic };

// The same for a campaign that is private as for one that does not exist.
absl::Status NotPublished();

// A member as the campaign now stands. UNAUTHENTICATED if their token is revoked or unconfirmed,
// and PERMISSION_DENIED if they have yet to be let in, or if it gives another `access`.
absl::StatusOr<Caller> Identify(const History& history, const std::string& member,
                                Access access = Access::kMember);

// `action` follows "may": "invite members".
absl::Status RequireReferee(const Caller& caller, absl::string_view action);
absl::Status RequireSeesEverything(const Caller& caller, absl::string_view action);
absl::Status RequireOpen(const RecordState& records);

// The viewer that a request's `seen_by` names, or the caller's own if it is empty.
absl::StatusOr<Viewer> LookAs(const Caller& caller, const v1::Settings& settings,
                              const std::string& seen_by);

// The seat that a command names, if the caller may act for it. It is unset if the command names
// none, and empty for a referee who names `referee`.
using NamedSeat = std::optional<std::string>;
absl::StatusOr<NamedSeat> ActFor(const Caller& caller, const v1::Settings& settings,
                                 const std::string& typed);

// Who would be giving `verb`, and then whether they may.
v1::Actor ActorOf(const Caller& caller, const VerbInfo& verb, const NamedSeat& seat);
absl::Status CheckGiver(const v1::Actor& actor, const VerbInfo& verb,
                        const LedgerState& ledger_state);

}  // namespace muster::ledger

#include "server/notifications/reminders.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "formats/news_text.h"
#include "muster/limits.h"
#include "muster/owner.h"
#include "server/notifications/limits.h"
#include "text/unicode.h"

namespace muster::server {
namespace {

using store::v1::Awaited;

constexpr absl::Duration kNudgeAfter = absl::Minutes(10);
constexpr absl::Duration kWarnBefore = absl::Hours(24);

// In the order in which they fall.
constexpr v1::NoticeKind kReminders[] = {v1::NOTICE_KIND_AWAITED, v1::NOTICE_KIND_DUE_SOON,
                                         v1::NOTICE_KIND_OVERDUE};

absl::Time TimeToTell(v1::NoticeKind kind, const v1::Waiting& owed, const Awaited& awaited) {
  const absl::Time since = absl::FromUnixSeconds(awaited.since());
  if (kind == v1::NOTICE_KIND_AWAITED) return since + kNudgeAfter;
  if (!owed.has_due()) return absl::InfiniteFuture();
  const absl::Time due = absl::FromUnixSeconds(owed.due().seconds());
  return kind == v1::NOTICE_KIND_OVERDUE
             ? due + absl::Seconds(1)
             : due - std::min(kWarnBefore, absl::Floor((due - since) / 2, absl::Seconds(1)));
}

// The latest of them that has fallen due.
v1::NoticeKind ReminderDue(const v1::Waiting& owed, const Awaited& awaited, absl::Time now) {
  v1::NoticeKind due = v1::NOTICE_KIND_UNSPECIFIED;
  for (const v1::NoticeKind kind : kReminders) {
    if (TimeToTell(kind, owed, awaited) <= now) due = kind;
  }
  return due;
}

// What has a deadline is known by that, since a game can be carried into another turn.
std::string KeyOf(const v1::Waiting& owed, int turn) {
  constexpr size_t kKeyBytes = 8;
  const int64_t when = owed.has_due() ? owed.due().seconds() : turn;
  return Sha256(absl::StrCat(when, "/", owed.seat(), "/", owed.what())).substr(0, kKeyBytes);
}

v1::Notice ReminderOf(v1::NoticeKind kind, const v1::Waiting& owed, const v1::View& view,
                      const std::vector<v1::Member>& members) {
  v1::Notice notice;
  notice.set_kind(kind);
  notice.set_text(
      Shortened(absl::StrCat(SeatTitle(view, owed.seat()), PlayersInBrackets(view, owed.seat()),
                             ", to ", owed.what()),
                limits::kNoticeBytes));
  notice.set_turn(view.turn());
  notice.set_seat(owed.seat());
  if (owed.has_due()) *notice.mutable_due() = owed.due();
  for (const v1::Member& member : members) {
    if (IsOwedBy(owed, member)) notice.add_members(member.id());
  }
  return notice;
}

}  // namespace

absl::StatusOr<std::vector<v1::Member>> MembersWithOwner(const Session& spectator) {
  std::vector<v1::Member> members = {ledger::OwnerMember()};
  v1::ListMembersRequest request;
  request.set_page_size(limits::kPageSize);
  do {
    ASSIGN_OR_RETURN(const v1::ListMembersResponse page, spectator.ListMembers(request));
    members.insert(members.end(), page.members().begin(), page.members().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return members;
}

std::vector<v1::Waiting> OwedIn(const v1::View& view) {
  std::vector<v1::Waiting> owed(view.waiting().begin(), view.waiting().end());
  for (const v1::Offer& offer : view.offers()) owed.push_back(offer.waiting());
  return owed;
}

bool IsOwedBy(const v1::Waiting& owed, const v1::Member& member) {
  if (member.revoked()) return false;
  return owed.seat().empty() ? member.role() == v1::ROLE_REFEREE : member.seat() == owed.seat();
}

absl::Status AddReminders(const Session& spectator, const v1::View& view, absl::Time now,
                          store::v1::NewsCursor& cursor, v1::Notification& news) {
  std::map<std::string, Awaited> before;
  for (const Awaited& awaited : cursor.awaited()) before[awaited.key()] = awaited;
  cursor.clear_awaited();
  const std::vector<v1::Waiting> all_owed = OwedIn(view);
  bool sending = !news.notices().empty();
  for (const v1::Waiting& owed : all_owed) {
    Awaited& awaited = *cursor.add_awaited();
    awaited.set_key(KeyOf(owed, view.turn()));
    awaited.set_since(absl::ToUnixSeconds(now));
    if (const auto known = before.find(awaited.key()); known != before.end())
      awaited = known->second;
    sending |= ReminderDue(owed, awaited, now) > awaited.told();
  }

  ASSIGN_OR_RETURN(const std::vector<v1::Member> members, MembersWithOwner(spectator));
  absl::Time next = absl::InfiniteFuture();
  int room = limits::kReminderNotices;
  for (int i = 0; i < cursor.awaited_size(); ++i) {
    Awaited& awaited = *cursor.mutable_awaited(i);
    const v1::NoticeKind kind =
        std::max(ReminderDue(all_owed[i], awaited, now), v1::NOTICE_KIND_AWAITED);
    if (sending && kind > awaited.told() && room-- > 0) {
      *news.add_notices() = ReminderOf(kind, all_owed[i], view, members);
      awaited.set_told(kind);
    }
    for (const v1::NoticeKind later : kReminders) {
      if (later > awaited.told()) next = std::min(next, TimeToTell(later, all_owed[i], awaited));
    }
  }
  cursor.set_remind_at(next == absl::InfiniteFuture() ? 0 : absl::ToUnixSeconds(next));
  return absl::OkStatus();
}

}  // namespace muster::server

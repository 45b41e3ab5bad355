#include "ledger/access/newcomers.h"

#include <algorithm>

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "muster/limits.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::ledger {
namespace {

// A revoked member counts, or else revoking first would bypass the check. So does a referee who
// acted for the seat.
bool HasHadPlayer(const History& history, const std::string& seat) {
  return std::ranges::count(history.records().members(), seat, &v1::Member::seat) > 0 ||
         history.log().SeatNumber(seat).has_value();
}

}  // namespace

bool HasSeat(const v1::Settings& settings, const std::string& seat) {
  return std::ranges::count(settings.seats(), seat, &v1::Seat::id) > 0;
}

bool WaitsForSeat(const v1::Member& member, const Position& position) {
  if (member.revoked()) return false;
  return member.waiting() ||
         (member.role() == v1::ROLE_PLAYER && !HasSeat(position.settings(), member.seat()) &&
          position.game().Seating({}).has_value());
}

absl::Status CheckRoomForMember(const RecordState& records) {
  if (std::ssize(records.members()) < limits::kMembers) return absl::OkStatus();
  return Refuse("QUOTA_FULL", "a campaign may make ", Count(limits::kMembers, "invitation"))
      .TryTyping("muster fork NEW, whose members start afresh");
}

absl::Status CheckTokenShowsNoMore(const v1::Member& member, const Transaction& transaction) {
  const Caller& caller = transaction.caller();
  const History& history = transaction.history();
  if (IsNeutralReferee(member, transaction.position().settings())) {
    return RequireSeesEverything(caller, "invite a referee who sees everything");
  }
  if (member.seat().empty() || member.seat() == caller.member.seat()) return absl::OkStatus();
  if (HasHadPlayer(history, member.seat())) {
    return RequireSeesEverything(caller, "invite to a seat that has had a player");
  }
  // A neutral referee may have drafted orders for the seat, which the log would not show.
  const auto has_neutral_referee = [](const Position& position) {
    return IsNeutralReferee(OwnerMember(), position.settings());
  };
  if (!caller.member.seat().empty() && (has_neutral_referee(transaction.position()) ||
                                        has_neutral_referee(*history.PositionAfter(1)))) {
    return RequireSeesEverything(caller, "invite to a rival's seat");
  }
  return absl::OkStatus();
}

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

}  // namespace muster::ledger

#include "rules/kit/turns/joining.h"

#include <algorithm>

#include "muster/refusal.h"
#include "rules/kit/hooks/turn_rules.h"
#include "text/names.h"

namespace muster::rules {

absl::Status CheckRoomForSeat(const GameView& game) {
  const int most = game.hooks().turn->seating().most;
  if (game.settings().seats_size() < most) return absl::OkStatus();
  return Refuse("TOO_MANY", "a campaign may have ", most, " seats");
}

std::string NewSeatId(const GameView& game, const std::string& name) {
  const std::string id = IdFrom(name);
  const std::vector<std::string> seats = game.Seats();
  return FreeId(id.starts_with("the-") ? id.substr(4) : id, [&](const std::string& wanted) {
    return IsReservedSeat(wanted) || std::ranges::any_of(seats, [&](const std::string& seat) {
             return SameName(seat, wanted);
           });
  });
}

}  // namespace muster::rules

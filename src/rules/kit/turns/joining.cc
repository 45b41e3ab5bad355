#include "rules/kit/turns/joining.h"

#include <algorithm>
#include <functional>

#include "muster/refusal.h"
#include "rules/kit/hooks/turn_rules.h"
#include "text/names.h"

namespace muster::rules {

absl::Status CheckRoomForSeat(const GameView& game) {
  const int most = game.hooks().turn->seating().most;
  if (game.settings().seats_size() < most) return absl::OkStatus();
  return Refuse("TOO_MANY", "a campaign may have ", most, " seats");
}

bool IsSeatIdTaken(const GameView& game, const std::string& id) {
  return IsReservedSeat(id) ||
         std::ranges::any_of(game.settings().seats(),
                             [&](const v1::Seat& seat) { return SameName(seat.id(), id); });
}

std::string NewSeatId(const GameView& game, const std::string& name) {
  const std::string id = IdFrom(name);
  return FreeId(id.starts_with("the-") ? id.substr(4) : id,
                std::bind_front(IsSeatIdTaken, std::cref(game)));
}

}  // namespace muster::rules

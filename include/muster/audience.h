// Who sees what.
#pragma once

#include <algorithm>
#include <string>

#include "muster/people.h"
#include "muster/v1/audience.pb.h"

namespace muster {

inline v1::Audience Everyone() {
  v1::Audience audience;
  audience.set_everyone(true);
  return audience;
}

// One seat's secret. With no seat, a secret for those who see everything.
inline v1::Audience Only(const std::string& seat) {
  v1::Audience audience;
  if (!seat.empty()) audience.add_seats(seat);
  return audience;
}

// Someone looking at a campaign. The default is a spectator.
struct Viewer {
  std::string seat;
  // A neutral referee, an unsealed one, or any member once the campaign is closed.
  bool sees_everything = false;
  // The members as they stand now, even in a look at the past. Without it they go by their ids.
  SharedPeople people;

  bool Sees(const v1::Audience& audience) const {
    return sees_everything || audience.everyone() ||
           std::ranges::find(audience.seats(), seat) != audience.seats().end();
  }
};

}  // namespace muster

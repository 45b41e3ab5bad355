// Comparing an event's postings with what the game says that they should be.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "rules/kit/core/part.h"

namespace muster::rules {

// The event's payload, if it is an `Event`.
template <typename Event>
std::optional<Event> PayloadOf(const v1::PlayEvent& event) {
  Event payload;
  if (!event.payload().UnpackTo(&payload)) return std::nullopt;
  return payload;
}

// Adds a discrepancy for each holding to which `event` posts anything but what is `due`. `what` is
// the reason that it is due: "the income of its places".
void ExpectPostings(const v1::PlayEvent& event, std::map<std::string, int64_t> due,
                    const std::string& what, Discrepancies& found);

// A rule system's whole audit of one event. `due` gives the postings that an `Event` should have.
template <typename Event, typename Due>
Discrepancies AuditPostings(const v1::PlayEvent& event, const Due& due) {
  Discrepancies found;
  if (const std::optional<Event> payload = PayloadOf<Event>(event)) {
    ExpectPostings(event, due(*payload), "what the rules give", found);
  }
  return found;
}

}  // namespace muster::rules

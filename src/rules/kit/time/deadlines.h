// Events store deadlines, and views work out what is overdue.
#pragma once

#include <optional>

#include "absl/strings/str_cat.h"
#include "rules/kit/core/context.h"

namespace muster::rules {

using Deadline = std::optional<absl::Time>;

template <typename Event>
Event WithDue(Event event, absl::Time due) {
  event.mutable_due()->set_seconds(absl::ToUnixSeconds(due));
  return event;
}

// The sentence for an event that moves the deadline of `what`.
template <typename Event>
std::string DeadlineMovedSentence(const std::string& what, const Event& event) {
  return absl::StrCat(
      "The referee moves the deadline of ", what, " to ",
      absl::FormatTime("%Y-%m-%d %H:%M UTC.", absl::FromUnixSeconds(event.due().seconds()),
                       absl::UTCTimeZone()));
}

// Sets an event's `due` to `days` from now, unless that is 0.
template <typename Event>
void SetDue(const GameView& game, int days, Event& event) {
  if (days == 0) return;
  event.mutable_due()->set_seconds(
      absl::ToUnixSeconds(game.context().time + days * absl::Hours(24)));
}

template <typename Event>
Deadline DueOf(const Event& event) {
  if (!event.has_due()) return std::nullopt;
  return absl::FromUnixSeconds(event.due().seconds());
}

inline bool IsPast(const GameView& game, const Deadline& due) {
  return due && game.context().time > *due;
}

inline void ShowDue(const GameView& game, const Deadline& due, v1::Waiting& waiting) {
  if (due) waiting.mutable_due()->set_seconds(absl::ToUnixSeconds(*due));
  waiting.set_overdue(IsPast(game, due));
}

inline constexpr int kMostDays = 3'650;

}  // namespace muster::rules

// Every kind of event that is one seat's secret. The conformance suite, which reaches every event,
// fails on one that is not listed, and the secrecy suite on one that no pair of campaigns varies.
#pragma once

#include <set>
#include <string>

namespace muster::test {

inline std::set<std::string> PrivateEvents() {
  return {"ambush/outrider-sent",
          "battles/fallen-listed",
          "casualties/casualty-rolled",
          "casualties/item-awaited",
          "casualties/item-destroyed",
          "casualties/item-replaced",
          "casualties/item-used",
          "casualties/marked-unavailable",
          "casualties/models-reassigned",
          "casualties/replacement-scheduled",
          "casualties/replacements-joined",
          "casualties/replacements-lost",
          "casualties/replacements-ready",
          "casualties/roster-filed",
          "casualties/roster-merged",
          "casualties/roster-struck",
          "casualties/wounds-rolled",
          "club/card-seen",
          "club/acted",
          "club/dice-taken",
          "club/piece-moved",
          "club/rolled",
          "club/said",
          "club/roster-filed",
          "club/thing-made",
          "club/thing-moved",
          "club/thing-put",
          "club/thing-removed",
          "club/thing-renamed",
          "club/value-set",
          "conquest/character-hired",
          "march/dispatch-listed",
          "march/halted",
          "march/march-ended",
          "march/meal-ordered",
          "march/plan-made",
          "march/toll-listed",
          "orders/order-cancelled",
          "orders/order-lapsed",
          "orders/order-sealed",
          "veterans/elite-lost",
          "veterans/elite-recorded",
          "veterans/experience-counted",
          "veterans/feat-recorded"};
}

}  // namespace muster::test

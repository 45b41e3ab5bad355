#include "ledger/read/sources.h"

#include "muster/amendment_rules.h"

namespace muster::ledger {

std::vector<int64_t> SourcesOf(const History& history, const Position& later,
                               const v1::Entry& entry, int event) {
  const AmendmentRules* rules = later.game().amendment_rules();
  if (rules == nullptr) return {};
  int64_t next = entry.number();
  v1::Entry parsed;
  const auto earlier = [&]() -> const v1::Entry* {
    if (next == 0) return nullptr;
    parsed = history.log()[next].Parse();
    next = parsed.play().parent();
    return &parsed;
  };
  return rules->SourcesOf(entry.play().events(event), earlier,
                          later.ContextFor(TimeOf(entry), {}, {}));
}

}  // namespace muster::ledger

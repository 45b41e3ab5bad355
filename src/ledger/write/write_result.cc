#include "ledger/write/write_result.h"

#include <algorithm>

#include "ledger/access/filter.h"
#include "ledger/read/compare.h"

namespace muster::ledger {

google::protobuf::RepeatedPtrField<v1::ShownEntry> WriteResult::Shown() const {
  google::protobuf::RepeatedPtrField<v1::ShownEntry> shown;
  for (const auto& log_entry : entries) shown.Add(ShowEntry(*log_entry, viewer));
  return shown;
}

v1::Comparison WriteResult::Change() const {
  return ComparePositions(*before, *after, TimeOf(entries.front()->entry), viewer);
}

WriteResult WriteResultFrom(const History& history, int64_t first, const Viewer& viewer) {
  const Log& log = history.log();
  const int64_t last =
      std::clamp(first + log[first].entry.request().entries() - 1, first, log.head());
  return {.head = first - 1,
          .entries = {log.entries().begin() + first - 1, log.entries().begin() + last},
          .before = first == 1 ? nullptr : history.PositionAfter(first - 1),
          .after = history.PositionAfter(last),
          .viewer = viewer};
}

}  // namespace muster::ledger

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

v1::Head WriteResult::End() const {
  const bool logged = !entries.empty() && !entries.back()->hash.empty();
  v1::Head end;
  end.set_number(logged ? entries.back()->entry.number() : head);
  end.set_hash(logged ? entries.back()->hash : fingerprint);
  return end;
}

WriteResult WriteResultFrom(const History& history, int64_t first, const Viewer& viewer) {
  const Log& log = history.log();
  const int64_t last =
      std::clamp(first + log[first].Parse().request().entries() - 1, first, log.head());
  WriteResult result{.head = first - 1,
                     .fingerprint = first == 1 ? ChainStart() : log[first - 1].hash(),
                     .before = first == 1 ? nullptr : history.PositionAfter(first - 1),
                     .viewer = viewer};
  for (int64_t number = first; number <= last; ++number) {
    result.entries.push_back(history.Described(number));
  }
  result.after = history.PositionAfter(last);
  return result;
}

}  // namespace muster::ledger

// What a write did, from which its reply is made.
#pragma once

#include <memory>

#include "ledger/log/history.h"
#include "muster/v1/view.pb.h"

namespace muster::ledger {

// What a request wrote, or would. Replies are made from this alone, and a retry makes it again
// from the log, so the two replies agree.
struct WriteResult {
  int64_t head = 0;         // The last entry before the write.
  std::string fingerprint;  // Its hash.
  LogEntries entries;
  std::shared_ptr<const Position> before;
  std::shared_ptr<const Position> after;
  Viewer viewer;
  // The sealed orders that it left in seats' drafts. With these there may be no entry.
  google::protobuf::RepeatedPtrField<v1::ShownEntry> drafted;

  google::protobuf::RepeatedPtrField<v1::ShownEntry> Shown() const;
  v1::Comparison Change() const;
  // The end of the log after it. A preview leaves that where it was.
  v1::Head End() const;
};

// The result of the write that began with entry `first`.
WriteResult WriteResultFrom(const History& history, int64_t first, const Viewer& viewer);

}  // namespace muster::ledger

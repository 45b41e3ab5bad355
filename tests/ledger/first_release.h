// Entries that only the first release would have written.
#pragma once

#include <vector>

#include "ledger/fixture.h"
#include "ledger/log/log.h"

namespace muster {

// Puts a record, as a request of its own, straight into the store of `war`. Returns its number.
inline int64_t StoreRecord(ToyCampaign& fixture, v1::Entry entry, std::vector<Blob> blobs = {}) {
  const v1::Head head = Must(fixture.As("owner").GetHead({})).head();
  entry.set_number(head.number() + 1);
  entry.set_turn(fixture.Entry(head.number()).turn());
  entry.mutable_request()->set_entries(1);
  entry.mutable_note_audience()->set_everyone(true);
  const ledger::LogEntry log_entry = Must(ledger::Decode(entry.SerializeAsString(), head.hash()));
  EXPECT_EQ(fixture.store.Append({.campaign = "war",
                                  .entries = {{entry.number(), log_entry.bytes, log_entry.hash}},
                                  .blobs = std::move(blobs)}),
            absl::OkStatus());
  fixture.Restart();
  return entry.number();
}

}  // namespace muster

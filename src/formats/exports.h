// A campaign as files for other programs. Each holds only what its VisibleLog does, and so only
// what one viewer may see.
#pragma once

#include "absl/status/status.h"
#include "base/streams.h"
#include "muster/archive.h"

namespace muster {

// A line of JSON for each entry, void ones too. Keys are the field names of v1::ShownEntry. Numbers
// are plain and written even if zero, enums are ids, bytes are hex and times are RFC 3339.
absl::Status WriteJsonLines(const VisibleLog& visible_log, ByteSink sink);

// A row for each posting that is not void, with its account's running balance. Text that a
// spreadsheet would run as a formula is put behind an apostrophe.
absl::Status WriteCsv(const VisibleLog& visible_log, ByteSink sink);

// An hledger transaction for each event that has postings and is not void. Every posting asserts
// its running balance, and a last transaction asserts the ledger's own totals.
absl::Status WriteJournal(const VisibleLog& visible_log, ByteSink sink);

}  // namespace muster

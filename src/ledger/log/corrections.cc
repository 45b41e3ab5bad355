#include "ledger/log/corrections.h"

#include <algorithm>

namespace muster::ledger {
namespace {

// Whether an entry is active, or an entry that later amendments made from it is.
bool Survives(const Log& log, int64_t number, absl::FunctionRef<bool(int64_t)> is_active) {
  return std::ranges::any_of(log.VersionsOf(number), [&](int64_t version) {
    if (!is_active(version)) return false;
    while (version > number) version = log.row(version).replaces;
    return version == number;
  });
}

// The play entries of the write that `first` begins.
std::vector<int64_t> PlayInWrite(const Log& log, int64_t first) {
  std::vector<int64_t> entries;
  for (int64_t next = first + 1; log.Has(next) && !log.row(next).has_request; ++next) {
    if (log.row(next).is_play) entries.push_back(next);
  }
  return entries;
}

// Those of an amendment's entries that it changed or inserted, and did not just carry over.
std::vector<int64_t> EditedIn(const Log& log, const v1::Amended& amended,
                              std::vector<int64_t> written) {
  std::vector<int64_t> changed = ChangedBy(amended);
  std::ranges::copy(amended.dice_replaced(), std::back_inserter(changed));
  std::erase_if(written, [&](int64_t number) {
    const int64_t replaced = log.row(number).replaces;
    return replaced == 0 ? !log[number].Parse().play().inserted()
                         : std::ranges::count(changed, replaced) == 0;
  });
  return written;
}

bool IsAmendment(const EntryRow& row) { return row.moves_tip && !row.is_rewind; }

// The last entry that played or moved the tip, passing over undos, redos and all that they cancel.
int64_t LastChangeThatStays(const Log& log) {
  int undone = 0;  // Below 0, the count of rewinds that have been redone.
  for (int64_t number = log.head(); number > 1; --number) {
    const EntryRow& row = log.row(number);
    if (row.is_rewind) {
      const v1::RewindKind kind = log[number].Parse().record().rewound().kind();
      if (kind == v1::REWIND_KIND_REWIND && undone >= 0) return number;
      undone += kind == v1::REWIND_KIND_REDO ? -1 : 1;
    } else if (row.is_play && log.row(log.StartOfWrite(number)).moves_tip) {
      number = log.StartOfWrite(number) + 1;  // It is part of that amendment or rewind.
    } else if ((row.is_play || row.moves_tip) && undone-- == 0) {
      return number;
    }
  }
  return 1;
}

}  // namespace

std::vector<int64_t> ChangedBy(const v1::Amended& amended) {
  const bool lists_it = !amended.changed().empty() || !amended.dice_replaced().empty() ||
                        !amended.inserted_after().empty() ||
                        std::ranges::count(amended.dropped(), amended.entry()) > 0;
  if (!lists_it) return {amended.entry()};
  return {amended.changed().begin(), amended.changed().end()};
}

bool IsCorrection(const History& history, int64_t number) {
  const Log& log = history.log();
  const EntryRow& row = log.row(number);
  if (!row.is_play) return row.moves_tip && row.has_request;
  if (number == 1 || row.by_spectator || row.seat != log.SeatNumber("") ||
      log.IsPartOfRewind(number)) {
    return false;
  }
  v1::Order order;
  *order.mutable_command() = log[number].Parse().play().command();
  if (order.command().Is<v1::Command>()) return true;
  const absl::StatusOr<const VerbInfo*> verb = history.position()->game().VerbOf(order);
  // To close a phase of sealed orders is routine.
  return verb.ok() && (*verb)->giver == v1::GIVER_REFEREE && (*verb)->drafting == Drafting::kNone;
}

bool StillStands(const Log& log, int64_t correction, absl::FunctionRef<bool(int64_t)> is_active) {
  const EntryRow& row = log.row(correction);
  if (row.is_play) return std::ranges::any_of(log.VersionsOf(correction), is_active);
  if (!row.moves_tip) return true;
  const auto survives = [&](int64_t number) { return Survives(log, number, is_active); };
  const v1::Record record = log[correction].Parse().record();
  if (const v1::Rewound& rewound = record.rewound(); record.has_rewound()) {
    return rewound.to() < rewound.from() ? !survives(rewound.from()) : survives(rewound.to());
  }
  const std::vector<int64_t> written = PlayInWrite(log, correction);
  const std::vector<int64_t> edited = EditedIn(log, record.amended(), written);
  return (written.empty() || std::ranges::any_of(edited.empty() ? written : edited, survives)) &&
         std::ranges::none_of(record.amended().dropped(), survives);
}

bool StillStands(const Log& log, int64_t correction) {
  return StillStands(log, correction, [&](int64_t number) { return log.IsActive(number); });
}

int64_t CarriedOverAs(const Log& log, int64_t number) {
  return Survives(log, number, [&](int64_t version) { return log.IsActive(version); })
             ? log.StandingAs(number)
             : 0;
}

int64_t AmendmentAtTip(const Log& log) {
  // One that drops the last commands writes no play entry.
  const int64_t last = LastChangeThatStays(log);
  if (IsAmendment(log.row(last)) && log.row(last).tip == log.tip()) return last;
  const int64_t first = log.StartOfWrite(log.tip());
  return IsAmendment(log.row(first)) && PlayInWrite(log, first).back() == log.tip() ? first : 0;
}

int64_t LastChangeOfPlay(const Log& log) {
  int64_t number = log.head();
  while (!log.row(number).is_play && !log.row(number).moves_tip) --number;
  return number;
}

}  // namespace muster::ledger

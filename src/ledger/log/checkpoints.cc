#include "ledger/log/checkpoints.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "ledger/log/scratch_arena.h"

namespace muster::ledger {
namespace {

constexpr size_t kCursorsKept = 3;
constexpr size_t kLeastSpacing = size_t{4} << 10;

// A short campaign can afford to keep them closer.
size_t LogBytesForEachByteKept(size_t checkpoints) {
  return std::min<size_t>(1 + checkpoints / 4, 16);
}

}  // namespace

bool Checkpoints::IsDue(const Log& log) const { return log.bytes() >= kept_.log_bytes + spacing_; }

void Checkpoints::Keep(const Log& log, std::shared_ptr<const Position> position) {
  if (by_entry_.contains(position->entry())) return;
  kept_.log_bytes = log.bytes();
  Insert(std::move(position));
}

void Checkpoints::KeepBriefly(std::shared_ptr<const Position> position) {
  KeepCursor({std::const_pointer_cast<Position>(std::move(position)), /*shared=*/true});
}

void Checkpoints::Restore(Kept kept) {
  kept_.log_bytes = kept.log_bytes;
  for (auto& position : kept.positions) Insert(std::move(position));
}

void Checkpoints::Insert(std::shared_ptr<const Position> position) {
  const size_t before = meter_.heap_bytes() - meter_.appended_bytes();
  position->Save(meter_);
  const size_t added = meter_.heap_bytes() - meter_.appended_bytes() - before;
  // Now and then a list moves to a larger buffer, which is no reason for a long gap.
  const size_t usual = std::min(added, std::exchange(position_bytes_, added));
  spacing_ = std::max(kLeastSpacing, (by_entry_.empty() ? added : usual) *
                                         LogBytesForEachByteKept(by_entry_.size()));
  by_entry_[position->entry()] = position;
  kept_.positions.push_back(std::move(position));
}

size_t Checkpoints::memory_bytes() const {
  return meter_.heap_bytes() + (kCursorsKept + 2) * position_bytes_;
}

std::shared_ptr<const Position> Checkpoints::PositionAfter(const Log& log, int64_t number) const {
  if (const auto kept = by_entry_.find(number); kept != by_entry_.end()) return kept->second;
  {
    const std::lock_guard lock(mutex_);
    for (Cursor& cursor : cursors_) {
      if (cursor.position->entry() != number) continue;
      cursor.shared = true;
      return cursor.position;
    }
  }
  std::shared_ptr<Position> position = WorkOut(log, number);
  KeepCursor({position, /*shared=*/true});
  return position;
}

void Checkpoints::WithPositionAfter(const Log& log, int64_t number,
                                    absl::FunctionRef<void(Position&)> use) const {
  std::shared_ptr<Position> position = WorkOut(log, number);
  use(*position);
  KeepCursor({std::move(position)});
}

std::shared_ptr<Position> Checkpoints::WorkOut(const Log& log, int64_t number) const {
  std::shared_ptr<const Position> start;
  std::shared_ptr<Position> position;
  std::vector<int64_t> steps;
  {
    const std::lock_guard lock(mutex_);
    const auto entry_of = [](const Cursor& cursor) { return cursor.position->entry(); };
    // The first entry is a checkpoint, so the walk ends.
    for (int64_t step = number; start == nullptr && position == nullptr;) {
      if (const auto cursor = std::ranges::find(cursors_, step, entry_of);
          cursor != cursors_.end()) {
        if (cursor->shared) {
          start = cursor->position;
        } else {
          position = std::move(cursor->position);
          cursors_.erase(cursor);
        }
      } else if (const auto kept = by_entry_.find(step); kept != by_entry_.end()) {
        start = kept->second;
      } else {
        steps.push_back(std::exchange(step, log.ParentOf(step)));
      }
    }
  }
  if (position == nullptr) position = std::make_shared<Position>(*start);
  for (const int64_t step : std::views::reverse(steps)) {
    ScratchArena arena;
    auto& entry = arena.Make<v1::Entry>();
    log[step].ParseInto(entry);
    // Each was applied to this very position when it entered the log.
    for (const auto& event : entry.play().events()) position->Apply(event, entry).IgnoreError();
    position->MoveOnTo(step, entry.play());
  }
  return position;
}

void Checkpoints::KeepCursor(Cursor cursor) const {
  Cursor dropped;  // Freed after the lock is released.
  const std::lock_guard lock(mutex_);
  cursors_.push_front(std::move(cursor));
  if (cursors_.size() <= kCursorsKept) return;
  dropped = std::move(cursors_.back());
  cursors_.pop_back();
}

}  // namespace muster::ledger

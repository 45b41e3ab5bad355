#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "base/state_codec.h"

namespace muster::rules {

// A list that mostly grows, such as every turn's weather. A game is copied for each command, so
// copies share one buffer and each sees its own length of it. The first copy to add an item takes
// the next slot, which no other can see. Any other that adds moves to a buffer of its own. A buffer
// holds only pointers, so no item is ever copied.
template <typename T>
class SharedVector {
 public:
  using Slot = std::shared_ptr<const T>;
  struct Dereference {
    const T& operator()(const Slot& slot) const { return *slot; }
  };
  // A random-access range. Its iterators last only as long as it does.
  using Items = std::ranges::transform_view<std::span<const Slot>, Dereference>;
  Items items() const { return {slots(), {}}; }

  void Add(T item) {
    if (!TakeNextSlot()) {
      auto larger = std::make_shared<Buffer>(std::vector<Slot>(size_ + size_ / 2 + 4), size_ + 1);
      std::ranges::copy(slots(), larger->slots.begin());
      buffer_ = std::move(larger);
    }
    buffer_->slots[size_++] = std::make_shared<const T>(std::move(item));
  }

  // Removes the items that are `wanted`, and gives them.
  template <typename Wanted>
  std::vector<T> TakeOut(const Wanted& wanted) {
    std::vector<T> taken;
    std::vector<Slot> kept;
    kept.reserve(size_);
    for (const Slot& slot : slots()) wanted(*slot) ? taken.push_back(*slot) : kept.push_back(slot);
    size_ = kept.size();
    buffer_ = std::make_shared<Buffer>(std::move(kept), size_);
    return taken;
  }

  bool operator==(const SharedVector& other) const {
    return size_ == other.size_ &&
           (buffer_ == other.buffer_ || std::ranges::equal(items(), other.items()));
  }

  // Each copy adds only those of its items that no other has written.
  void Save(StateWriter& out) const {
    out(size_);
    if (size_ == 0) return;
    size_t& written = out.Refer(buffer_.get());
    if (written == 0) {
      out(buffer_->slots.size());
      out.CountHeap(buffer_->slots.size() * sizeof(Slot));
    }
    const size_t before = out.heap_bytes();
    while (written < size_) out(buffer_->slots[written++]);
    out.CountAsAppended(out.heap_bytes() - before);
  }

  void Load(StateReader& in) {
    in(size_);
    buffer_ = nullptr;
    if (size_ == 0) return;
    std::shared_ptr<void>& shared = in.Refer();
    if (shared == nullptr)
      shared = std::make_shared<Buffer>(std::vector<Slot>(in.Take<size_t>()), 0);
    buffer_ = std::static_pointer_cast<Buffer>(shared);
    while (buffer_->taken < size_) in(buffer_->slots.at(buffer_->taken++));
  }

 private:
  struct Buffer {
    Buffer(std::vector<Slot> all_slots, size_t first_free)
        : slots(std::move(all_slots)), taken(first_free) {}

    std::vector<Slot> slots;  // Never resized.
    std::atomic<size_t> taken;
  };

  std::span<const Slot> slots() const {
    return buffer_ == nullptr ? std::span<const Slot>() : std::span(buffer_->slots).first(size_);
  }

  bool TakeNextSlot() {
    size_t expected = size_;
    return buffer_ != nullptr && size_ < buffer_->slots.size() &&
           buffer_->taken.compare_exchange_strong(expected, size_ + 1);
  }

  std::shared_ptr<Buffer> buffer_;
  size_t size_ = 0;
};

}  // namespace muster::rules

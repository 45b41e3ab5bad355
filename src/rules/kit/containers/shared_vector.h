#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/state_codec.h"

namespace muster::rules {

// A list that mostly grows, such as every turn's weather. A game is copied for each command, so
// copies share one buffer and each sees its own length of it. The first copy to add an item takes
// the next slot, which no other can see. Any other that adds moves to a buffer of its own.
template <typename T>
class SharedVector {
 public:
  std::span<const T> items() const {
    return buffer_ == nullptr ? std::span<const T>() : std::span(buffer_->slots).first(size_);
  }

  void Add(T item) {
    if (!TakeNextSlot()) {
      auto larger = std::make_shared<Buffer>(std::vector<T>(size_ + size_ / 2 + 4), size_ + 1);
      std::ranges::copy(items(), larger->slots.begin());
      buffer_ = std::move(larger);
    }
    buffer_->slots[size_++] = std::move(item);
  }

  // Removes the items that are `wanted`, and gives them. It copies all the others.
  template <typename Wanted>
  std::vector<T> TakeOut(const Wanted& wanted) {
    std::vector<T> taken;
    std::vector<T> kept;
    kept.reserve(size_);
    for (const T& item : items()) (wanted(item) ? taken : kept).push_back(item);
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
    const bool is_new = written == 0;
    if (is_new) {
      out(buffer_->slots.size());
      out.CountHeap(buffer_->slots.size() * sizeof(T));
    }
    const size_t before = out.heap_bytes();
    while (written < size_) out(buffer_->slots[written++]);
    if (!is_new) out.CountAsAppended(out.heap_bytes() - before);
  }

  void Load(StateReader& in) {
    in(size_);
    buffer_ = nullptr;
    if (size_ == 0) return;
    std::shared_ptr<void>& shared = in.Refer();
    if (shared == nullptr) shared = std::make_shared<Buffer>(std::vector<T>(in.Take<size_t>()), 0);
    buffer_ = std::static_pointer_cast<Buffer>(shared);
    while (buffer_->taken < size_) in(buffer_->slots.at(buffer_->taken++));
  }

 private:
  struct Buffer {
    Buffer(std::vector<T> all_slots, size_t first_free)
        : slots(std::move(all_slots)), taken(first_free) {}

    std::vector<T> slots;  // Never resized.
    std::atomic<size_t> taken;
  };

  bool TakeNextSlot() {
    size_t expected = size_;
    return buffer_ != nullptr && size_ < buffer_->slots.size() &&
           buffer_->taken.compare_exchange_strong(expected, size_ + 1);
  }

  std::shared_ptr<Buffer> buffer_;
  size_t size_ = 0;
};

}  // namespace muster::rules

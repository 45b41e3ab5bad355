// How the entries of a long log are kept in memory.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "muster/shared_bytes.h"

namespace muster {

// Copies many short strings end to end into blocks, which spares each of them an allocation and its
// rounding. A block lasts as long as any string in it.
class BytesPacker {
 public:
  SharedBytes Copy(absl::string_view bytes) {
    constexpr size_t kLargestBlock = size_t{2} << 20;
    constexpr size_t kBlocksInAll = 16;  // So the last, which is part empty, is a small share.
    constexpr size_t kMostWasteInABlock = 64;  // One part in this many.
    const size_t block_bytes =
        std::min(std::bit_floor((copied_ += bytes.size()) / kBlocksInAll), kLargestBlock);
    if (bytes.size() > room_) {
      if (bytes.size() + kBytesForItsCount >= block_bytes / kMostWasteInABlock)
        return SharedBytes(bytes);
      next_ = std::make_shared_for_overwrite<char[]>(room_ = block_bytes - kBytesForItsCount);
    }
    room_ -= bytes.copy(next_.get(), bytes.size());
    return {std::exchange(next_, {next_, next_.get() + bytes.size()}), bytes.size()};
  }

 private:
  static constexpr size_t kBytesForItsCount = 64;

  std::shared_ptr<char[]> next_;
  size_t room_ = 0;
  size_t copied_ = 0;
};

}  // namespace muster

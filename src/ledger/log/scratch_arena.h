// An arena on the stack, for a message that is parsed, read and dropped.
#pragma once

#include <array>

#include "google/protobuf/arena.h"

namespace muster::ledger {

class ScratchArena {
 public:
  google::protobuf::Arena& operator*() { return arena_; }

  template <typename Message>
  Message& Make() {
    return *google::protobuf::Arena::CreateMessage<Message>(&arena_);
  }

 private:
  alignas(8) std::array<char, 4096> block_;
  google::protobuf::Arena arena_{block_.data(), block_.size()};
};

}  // namespace muster::ledger

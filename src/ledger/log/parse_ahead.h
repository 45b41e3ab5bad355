// Parses a run of entries on other threads, a little ahead of the one that applies them.
#pragma once

#include <array>
#include <condition_variable>
#include <cstddef>
#include <future>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "google/protobuf/arena.h"
#include "ledger/log/chain.h"

namespace muster::ledger {

// Adds one for each event of `entry`: null if it cannot be unpacked.
void UnpackEvents(const v1::Entry& entry, google::protobuf::Arena& arena,
                  std::vector<const google::protobuf::Message*>& payloads);

// Consecutive entries with their events unpacked.
struct ParsedChunk {
  std::span<const ChainedEntry> stored;
  std::unique_ptr<google::protobuf::Arena> arena;
  std::vector<const v1::Entry*> entries;  // It ends early at one that does not parse.
  std::vector<const google::protobuf::Message*> payloads;
};

class ParseAhead {
 public:
  explicit ParseAhead(std::span<const ChainedEntry> entries);

  // Null after the last. A chunk lasts until the next call.
  const ParsedChunk* Next();

 private:
  // Each takes every other chunk. It also frees them, which is quickest where they were made.
  static constexpr size_t kThreads = 2;
  static constexpr size_t kChunksHeld = 2 * kThreads;

  void Parse(size_t first, const std::stop_token& stop);

  std::array<ParsedChunk, kChunksHeld> chunks_;
  std::vector<std::packaged_task<const ParsedChunk*()>> tasks_;
  std::vector<std::future<const ParsedChunk*>> parsed_;
  size_t next_ = 0;

  std::mutex mutex_;
  std::condition_variable_any moved_on_;
  size_t in_use_ = 0;  // The caller has finished with the chunks before this one.
  std::vector<std::jthread> threads_;
};

}  // namespace muster::ledger

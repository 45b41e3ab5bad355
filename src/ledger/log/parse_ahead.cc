#include "ledger/log/parse_ahead.h"

#include <utility>

#include "text/proto_names.h"

namespace muster::ledger {
namespace {

using google::protobuf::Arena;

std::span<const ChainedEntry> TakeChunk(std::span<const ChainedEntry>& rest) {
  constexpr size_t kChunkBytes = size_t{256} << 10;
  size_t count = 0;
  for (size_t bytes = 0; count < rest.size() && bytes < kChunkBytes; ++count) {
    bytes += rest[count].bytes().size();
  }
  return std::exchange(rest, rest.subspan(count)).first(count);
}

const ParsedChunk* ParseInto(ParsedChunk& chunk, std::span<const ChainedEntry> stored) {
  google::protobuf::ArenaOptions options;
  options.start_block_size = size_t{16} << 10;
  options.max_block_size = size_t{256} << 10;
  chunk = {stored, std::make_unique<Arena>(options)};
  for (const ChainedEntry& chained : stored) {
    auto* entry = Arena::CreateMessage<v1::Entry>(chunk.arena.get());
    if (!chained.ParseInto(*entry)) break;
    chunk.entries.push_back(entry);
    UnpackEvents(*entry, *chunk.arena, chunk.payloads);
  }
  return &chunk;
}

}  // namespace

void UnpackEvents(const v1::Entry& entry, Arena& arena,
                  std::vector<const google::protobuf::Message*>& payloads) {
  for (const v1::PlayEvent& event : entry.play().events()) {
    payloads.push_back(Unpack(event.payload(), arena));
  }
}

ParseAhead::ParseAhead(std::span<const ChainedEntry> entries) {
  for (size_t i = 0; !entries.empty(); ++i) {
    ParsedChunk& chunk = chunks_[i % kChunksHeld];
    tasks_.emplace_back([&chunk, stored = TakeChunk(entries)] { return ParseInto(chunk, stored); });
    parsed_.push_back(tasks_.back().get_future());
  }
  if (tasks_.size() == 1) tasks_.front()();
  for (size_t first = 0; first < kThreads && tasks_.size() > 1; ++first) {
    threads_.emplace_back([this, first](const std::stop_token& stop) { Parse(first, stop); });
  }
}

const ParsedChunk* ParseAhead::Next() {
  if (next_ == tasks_.size()) return nullptr;
  {
    const std::lock_guard lock(mutex_);
    in_use_ = next_;
  }
  moved_on_.notify_all();
  return parsed_[next_++].get();
}

void ParseAhead::Parse(size_t first, const std::stop_token& stop) {
  for (size_t i = first; i < tasks_.size(); i += kThreads) {
    std::unique_lock lock(mutex_);
    if (!moved_on_.wait(lock, stop, [&] { return i < in_use_ + kChunksHeld; })) return;
    lock.unlock();
    tasks_[i]();
  }
}

}  // namespace muster::ledger

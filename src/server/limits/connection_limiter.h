// Limits the connections or calls that are held, and evicts idle holders when there is no room.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

namespace muster::server {

// Each holder has a slot. One that is idle, or slow to send or to read, is evicted to make room for
// a new one. So holding connections or calls open shuts no one out. Every method may be called from
// any thread.
class ConnectionLimiter {
 public:
  using SlotId = int64_t;
  using Clock = std::chrono::steady_clock;

  // A peer's busy slots do not count against it.
  ConnectionLimiter(int in_all, int for_a_peer) : in_all_(in_all), for_a_peer_(for_a_peer) {}

  // Nothing if there is no room and every slot that could be evicted is busy. `evict` is called
  // from a later Acquire or EvictIdleSince, and may still be running after its slot is released.
  std::optional<SlotId> Acquire(const std::string& peer, std::function<void()> evict,
                                bool timed = true);
  // These two ignore a slot that was evicted.
  void SetBusy(SlotId id, bool busy);
  void Release(SlotId id);

  // Only slots that were acquired as `timed`.
  void EvictIdleSince(Clock::time_point time);

 private:
  struct Slot {
    std::string peer;
    std::function<void()> evict;
    Clock::time_point idle_since;
    bool timed = true;
  };
  struct Peer {
    int slots = 0;
    std::set<std::pair<Clock::time_point, SlotId>> idle;
  };

  // A tie goes to the peer whose slot has been idle longest.
  const Peer& PeerWithMostIdle() const;
  Slot Remove(SlotId id);

  const int in_all_;
  const int for_a_peer_;
  std::mutex mutex_;
  SlotId last_id_ = 0;
  std::map<SlotId, Slot> slots_;
  std::map<std::string, Peer> peers_;
};

}  // namespace muster::server

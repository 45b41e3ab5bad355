// Who holds a connection or a thread, and who must leave when there is no room.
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

// A guest that is idle, or slow to send or to read, gives way to a new one. So holding connections
// or calls open shuts no one out. Every method may be called from any thread.
class Crowd {
 public:
  using Ticket = int64_t;
  using Clock = std::chrono::steady_clock;

  Crowd(int in_all, int for_a_peer) : in_all_(in_all), for_a_peer_(for_a_peer) {}

  // Nothing if all who could give way are being served. `evict` is called from a later Join or
  // EvictIdleSince, and may be running even after its guest has left.
  std::optional<Ticket> Join(const std::string& peer, std::function<void()> evict,
                             bool timed = true);
  // These two pass over a ticket that was evicted.
  void SetServed(Ticket ticket, bool served);
  void Leave(Ticket ticket);

  // Of those that joined as `timed`.
  void EvictIdleSince(Clock::time_point time);

 private:
  struct Guest {
    std::string peer;
    std::function<void()> evict;
    Clock::time_point idle_since;
    bool timed = true;
  };
  struct Peer {
    int guests = 0;
    std::set<std::pair<Clock::time_point, Ticket>> idlers;
  };

  // The one with most idlers, and of those the one whose idler has waited longest.
  const Peer& Idlest() const;
  Guest Remove(Ticket ticket);

  const int in_all_;
  const int for_a_peer_;
  std::mutex mutex_;
  Ticket last_ticket_ = 0;
  std::map<Ticket, Guest> guests_;
  std::map<std::string, Peer> peers_;
};

}  // namespace muster::server

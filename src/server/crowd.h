// Who holds a connection or a thread, and who must leave when there is no room.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace muster::server {

// A guest that is idle, or slow to send or to read, gives way to a new one. So holding connections
// or calls open shuts no one out. Every method may be called from any thread.
class Crowd {
 public:
  using Ticket = int64_t;

  Crowd(int in_all, int for_a_peer) : in_all_(in_all), for_a_peer_(for_a_peer) {}

  // Nothing if all who could give way are being served. `evict` is called from a later Join, and
  // may be running even after its guest has left.
  std::optional<Ticket> Join(const std::string& peer, std::function<void()> evict);
  // These two pass over a ticket that was evicted.
  void SetServed(Ticket ticket, bool served);
  void Leave(Ticket ticket);

 private:
  struct Guest {
    std::string peer;
    std::function<void()> evict;
    bool served = false;
    int64_t since = 0;
  };

  // Of the peer with most connections, the one that has gone longest unserved. With `only`, of that
  // peer alone.
  std::optional<Ticket> NextToGo(const std::string* only) const;
  Guest Remove(Ticket ticket);

  const int in_all_;
  const int for_a_peer_;
  std::mutex mutex_;
  int64_t ticks_ = 0;
  std::map<Ticket, Guest> guests_;
  std::map<std::string, int> by_peer_;
};

}  // namespace muster::server

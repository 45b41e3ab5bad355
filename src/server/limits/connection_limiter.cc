#include "server/limits/connection_limiter.h"

#include <utility>
#include <vector>

namespace muster::server {

std::optional<ConnectionLimiter::SlotId> ConnectionLimiter::Acquire(const std::string& peer,
                                                                    std::function<void()> evict,
                                                                    bool timed) {
  std::unique_lock lock(mutex_);
  std::function<void()> make_room;
  const bool peer_is_full =
      peers_.contains(peer) && std::ssize(peers_.at(peer).idle) >= for_a_peer_;
  if (peer_is_full || std::ssize(slots_) >= in_all_) {
    const Peer& victim = peer_is_full ? peers_.at(peer) : PeerWithMostIdle();
    if (victim.idle.empty()) return std::nullopt;
    make_room = Remove(victim.idle.begin()->second).evict;
  }
  const SlotId id = ++last_id_;
  const Clock::time_point now = Clock::now();
  slots_[id] = {.peer = peer, .evict = std::move(evict), .idle_since = now, .timed = timed};
  Peer& own = peers_[peer];
  ++own.slots;
  own.idle.emplace(now, id);
  lock.unlock();
  if (make_room) make_room();
  return id;
}

void ConnectionLimiter::SetBusy(SlotId id, bool busy) {
  const std::lock_guard lock(mutex_);
  const auto found = slots_.find(id);
  if (found == slots_.end()) return;
  Slot& slot = found->second;
  Peer& own = peers_.at(slot.peer);
  own.idle.erase({slot.idle_since, id});
  if (busy) return;
  slot.idle_since = Clock::now();
  own.idle.emplace(slot.idle_since, id);
}

void ConnectionLimiter::Release(SlotId id) {
  const std::lock_guard lock(mutex_);
  if (slots_.contains(id)) Remove(id);
}

void ConnectionLimiter::EvictIdleSince(Clock::time_point time) {
  std::unique_lock lock(mutex_);
  std::vector<SlotId> overdue;
  for (const auto& [name, peer] : peers_) {
    for (const auto& [since, id] : peer.idle) {
      if (since <= time && slots_.at(id).timed) overdue.push_back(id);
    }
  }
  std::vector<Slot> evicted;
  evicted.reserve(overdue.size());
  for (const SlotId id : overdue) evicted.push_back(Remove(id));
  lock.unlock();
  for (const Slot& slot : evicted) slot.evict();
}

const ConnectionLimiter::Peer& ConnectionLimiter::PeerWithMostIdle() const {
  static const Peer nobody;
  const Peer* chosen = &nobody;
  for (const auto& [name, peer] : peers_) {
    const size_t most = chosen->idle.size();
    if (peer.idle.size() > most ||
        (peer.idle.size() == most && most > 0 && *peer.idle.begin() < *chosen->idle.begin())) {
      chosen = &peer;
    }
  }
  return *chosen;
}

ConnectionLimiter::Slot ConnectionLimiter::Remove(SlotId id) {
  Slot slot = std::move(slots_.extract(id).mapped());
  const auto own = peers_.find(slot.peer);
  own->second.idle.erase({slot.idle_since, id});
  if (--own->second.slots == 0) peers_.erase(own);
  return slot;
}

}  // namespace muster::server

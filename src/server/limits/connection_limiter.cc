#include "server/limits/connection_limiter.h"

#include <utility>
#include <vector>

namespace muster::server {

std::optional<Crowd::Ticket> Crowd::Join(const std::string& peer, std::function<void()> evict,
                                         bool timed) {
  std::unique_lock lock(mutex_);
  std::function<void()> make_room;
  const bool greedy = peers_.contains(peer) && peers_.at(peer).guests >= for_a_peer_;
  if (greedy || std::ssize(guests_) >= in_all_) {
    const Peer& giver = greedy ? peers_.at(peer) : Idlest();
    if (giver.idlers.empty()) return std::nullopt;
    make_room = Remove(giver.idlers.begin()->second).evict;
  }
  const Ticket ticket = ++last_ticket_;
  const Clock::time_point now = Clock::now();
  guests_[ticket] = {.peer = peer, .evict = std::move(evict), .idle_since = now, .timed = timed};
  Peer& own = peers_[peer];
  ++own.guests;
  own.idlers.emplace(now, ticket);
  lock.unlock();
  if (make_room) make_room();
  return ticket;
}

void Crowd::SetServed(Ticket ticket, bool served) {
  const std::lock_guard lock(mutex_);
  const auto found = guests_.find(ticket);
  if (found == guests_.end()) return;
  Guest& guest = found->second;
  Peer& own = peers_.at(guest.peer);
  own.idlers.erase({guest.idle_since, ticket});
  if (served) return;
  guest.idle_since = Clock::now();
  own.idlers.emplace(guest.idle_since, ticket);
}

void Crowd::Leave(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  if (guests_.contains(ticket)) Remove(ticket);
}

void Crowd::EvictIdleSince(Clock::time_point time) {
  std::unique_lock lock(mutex_);
  std::vector<Ticket> overdue;
  for (const auto& [name, peer] : peers_) {
    for (const auto& [since, ticket] : peer.idlers) {
      if (since <= time && guests_.at(ticket).timed) overdue.push_back(ticket);
    }
  }
  std::vector<Guest> leavers;
  leavers.reserve(overdue.size());
  for (const Ticket ticket : overdue) leavers.push_back(Remove(ticket));
  lock.unlock();
  for (const Guest& leaver : leavers) leaver.evict();
}

const Crowd::Peer& Crowd::Idlest() const {
  static const Peer nobody;
  const Peer* idlest = &nobody;
  for (const auto& [name, peer] : peers_) {
    const size_t most = idlest->idlers.size();
    if (peer.idlers.size() > most || (peer.idlers.size() == most && most > 0 &&
                                      *peer.idlers.begin() < *idlest->idlers.begin())) {
      idlest = &peer;
    }
  }
  return *idlest;
}

Crowd::Guest Crowd::Remove(Ticket ticket) {
  Guest guest = std::move(guests_.extract(ticket).mapped());
  const auto own = peers_.find(guest.peer);
  own->second.idlers.erase({guest.idle_since, ticket});
  if (--own->second.guests == 0) peers_.erase(own);
  return guest;
}

}  // namespace muster::server

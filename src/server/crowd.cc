#include "server/crowd.h"

#include <utility>

namespace muster::server {

std::optional<Crowd::Ticket> Crowd::Join(const std::string& peer, std::function<void()> evict) {
  std::unique_lock lock(mutex_);
  std::function<void()> make_room;
  const bool greedy = by_peer_.contains(peer) && by_peer_.at(peer) >= for_a_peer_;
  if (greedy || std::ssize(guests_) >= in_all_) {
    const std::optional<Ticket> leaver = NextToGo(greedy ? &peer : nullptr);
    if (!leaver.has_value()) return std::nullopt;
    make_room = Remove(*leaver).evict;
  }
  const Ticket ticket = ++ticks_;
  guests_[ticket] = {.peer = peer, .evict = std::move(evict), .since = ticket};
  ++by_peer_[peer];
  lock.unlock();
  if (make_room) make_room();
  return ticket;
}

void Crowd::SetServed(Ticket ticket, bool served) {
  const std::lock_guard lock(mutex_);
  if (const auto guest = guests_.find(ticket); guest != guests_.end()) {
    guest->second.served = served;
    guest->second.since = ++ticks_;
  }
}

void Crowd::Leave(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  if (guests_.contains(ticket)) Remove(ticket);
}

std::optional<Crowd::Ticket> Crowd::NextToGo(const std::string* only) const {
  const auto blame = [&](const Guest& guest) {
    return std::pair(by_peer_.at(guest.peer), -guest.since);
  };
  std::optional<Ticket> worst;
  for (const auto& [ticket, guest] : guests_) {
    if (guest.served || (only != nullptr && guest.peer != *only)) continue;
    if (!worst.has_value() || blame(guest) > blame(guests_.at(*worst))) worst = ticket;
  }
  return worst;
}

Crowd::Guest Crowd::Remove(Ticket ticket) {
  Guest guest = std::move(guests_.extract(ticket).mapped());
  if (--by_peer_[guest.peer] == 0) by_peer_.erase(guest.peer);
  return guest;
}

}  // namespace muster::server

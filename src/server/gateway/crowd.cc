#include "server/gateway/crowd.h"

#include <utility>

namespace muster::server::gateway {

std::optional<Crowd::Ticket> Crowd::Join(const std::string& peer, std::function<void()> evict) {
  const std::lock_guard lock(mutex_);
  const bool greedy = by_peer_.contains(peer) && by_peer_.at(peer) >= for_a_peer_;
  const bool full = greedy || std::ssize(guests_) >= in_all_;
  if (full && !EvictOne(greedy ? &peer : nullptr)) return std::nullopt;
  const Ticket ticket = ++ticks_;
  guests_[ticket] = {.peer = peer, .evict = std::move(evict), .since = ticket};
  ++by_peer_[peer];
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

bool Crowd::EvictOne(const std::string* only) {
  const auto blame = [&](const Guest& guest) {
    return std::pair(by_peer_.at(guest.peer), -guest.since);
  };
  std::optional<Ticket> worst;
  for (const auto& [ticket, guest] : guests_) {
    if (guest.served || (only != nullptr && guest.peer != *only)) continue;
    if (!worst.has_value() || blame(guest) > blame(guests_.at(*worst))) worst = ticket;
  }
  if (!worst.has_value()) return false;
  guests_.at(*worst).evict();
  Remove(*worst);
  return true;
}

void Crowd::Remove(Ticket ticket) {
  const std::string peer = guests_.extract(ticket).mapped().peer;
  if (--by_peer_[peer] == 0) by_peer_.erase(peer);
}

}  // namespace muster::server::gateway

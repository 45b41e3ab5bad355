#include "ledger/log/log_usage.h"

#include "muster/audience.h"
#include "muster/limits.h"

namespace muster::ledger {
namespace {

size_t BytesSeenByItsMaker(const v1::Entry& entry) {
  constexpr size_t kBytesForAnItem = 50;
  const Viewer maker{.seat = entry.actor().seat()};
  const v1::Play& play = entry.play();
  size_t bytes = entry.note().size() + entry.request().id().size() + play.command().value().size();
  for (const v1::Attachment& file : entry.attachments()) bytes += file.ByteSizeLong();
  for (const v1::PlayEvent& event : play.events()) {
    if (maker.Sees(event.audience())) bytes += kBytesForAnItem + event.payload().value().size();
  }
  for (const v1::Roll& roll : play.rolls()) {
    if (maker.Sees(roll.audience())) bytes += kBytesForAnItem + roll.label().size();
  }
  for (const v1::SentOrder& order : play.orders()) {
    if (order.actor().seat() == maker.seat) bytes += order.ByteSizeLong();
  }
  return bytes;
}

}  // namespace

void LogUsage::Add(const v1::Entry& entry, size_t stored_bytes) {
  in_all_ += limits::kEntryAllowanceBytes + stored_bytes;
  if (entry.record().has_forked()) by_member_.clear();
  // An amendment's entries bear the players' names, but they are the referee's doing.
  if (entry.actor().role() == v1::ROLE_REFEREE || entry.play().replaces() != 0) return;
  by_member_[entry.actor().member()] += limits::kEntryAllowanceBytes + BytesSeenByItsMaker(entry);
}

size_t LogUsage::By(const std::string& member) const {
  const auto found = by_member_.find(member);
  return found == by_member_.end() ? 0 : found->second;
}

}  // namespace muster::ledger

#include "ledger/write/seat_drafts.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

using google::protobuf::RepeatedPtrField;
using store::v1::DraftOrder;
using store::v1::SeatDraft;

// Every order rewrites all of a campaign's drafts, so they are kept small. A rewind that goes back
// further than this finds the drafts empty, and what was sent in the log.
constexpr size_t kPhasesKept = 4;

template <typename Item, typename Predicate>
void EraseIf(RepeatedPtrField<Item>& items, const Predicate& unwanted) {
  items.erase(std::remove_if(items.begin(), items.end(), unwanted), items.end());
}

template <typename Item>
size_t BytesOf(const RepeatedPtrField<Item>& items) {
  size_t bytes = 0;
  for (const Item& item : items) bytes += item.ByteSizeLong();
  return bytes;
}

template <typename Item>
void KeepLatestPhases(RepeatedPtrField<Item>& items) {
  std::set<std::string> phases;
  for (const Item& item : std::views::reverse(items)) {
    if (phases.size() < kPhasesKept) phases.insert(item.phase());
  }
  EraseIf(items, [&](const Item& item) { return !phases.contains(item.phase()); });
}

bool IsOwnSecret(const DraftOrder& drafted, const std::string& seat) {
  const auto is_secret = [&](const v1::PlayEvent& event) {
    const v1::Audience& audience = event.audience();
    return !audience.everyone() && audience.seats_size() == 1 && audience.seats(0) == seat &&
           event.postings().empty() && !event.payload().Is<v1::Event>();
  };
  return !seat.empty() && drafted.order().actor().seat() == seat &&
         drafted.order().events() == drafted.events_size() &&
         std::ranges::all_of(drafted.events(), is_secret);
}

auto PendingAt(const Position& position, const std::string& seat) {
  return [phase = position.SealedPhase(seat), sent = position.LastSent(seat)](const auto& drafted) {
    return !phase.empty() && drafted.phase() == phase && drafted.order().sequence() > sent;
  };
}

bool Applies(const DraftOrder& drafted, Position& position) {
  return std::ranges::all_of(drafted.events(), [&](const v1::PlayEvent& event) {
    return position.Apply(event, v1::Entry::default_instance()).ok();
  });
}

DraftOrder DraftOrderOf(const v1::Entry& entry, int64_t sequence, const std::string& phase) {
  DraftOrder drafted;
  drafted.set_phase(phase);
  *drafted.mutable_events() = entry.play().events();
  v1::SentOrder& order = *drafted.mutable_order();
  *order.mutable_actor() = entry.actor();
  order.set_sequence(sequence);
  *order.mutable_time() = entry.time();
  *order.mutable_command() = entry.play().command();
  order.set_note(entry.note());
  order.set_events(drafted.events_size());
  return drafted;
}

}  // namespace

std::shared_ptr<const SeatDrafts> SeatDrafts::None() { return std::make_shared<SeatDrafts>(); }

absl::StatusOr<SeatDrafts> SeatDrafts::Parse(const std::string& bytes) {
  const auto is_sound = [](const SeatDraft& draft) {
    return std::ranges::all_of(
        draft.orders(), [&](const DraftOrder& one) { return IsOwnSecret(one, draft.seat()); });
  };
  SeatDrafts parsed;
  if (!parsed.drafts_.ParseFromString(bytes) ||
      !std::ranges::all_of(parsed.drafts_.seats(), is_sound)) {
    return absl::DataLossError("the drafts of sealed orders cannot be read");
  }
  return parsed;
}

std::string SeatDrafts::SerializeOrders() const {
  store::v1::Drafts copy = drafts_;
  for (SeatDraft& draft : *copy.mutable_seats()) draft.clear_requests();
  return copy.SerializeAsString();
}

SeatDrafts::Applied SeatDrafts::ApplyTo(const Position& position, const Viewer& viewer) const {
  std::vector<const DraftOrder*> orders;
  for (const SeatDraft& draft : drafts_.seats()) {
    if (!viewer.Sees(Only(draft.seat()))) continue;
    const auto is_pending = PendingAt(position, draft.seat());
    for (const DraftOrder& order : draft.orders()) {
      if (is_pending(order)) orders.push_back(&order);
    }
  }
  // An order that fails may be half applied, so the rest start again without it.
  while (!orders.empty()) {
    auto drafted = std::make_shared<Position>(position);
    const auto failed = std::ranges::find_if_not(
        orders, [&](const DraftOrder* one) { return Applies(*one, *drafted); });
    if (failed == orders.end()) return {std::move(orders), std::move(drafted)};
    orders.erase(failed);
  }
  return {};
}

int64_t SeatDrafts::CountSeenBy(const Viewer& viewer) const {
  int64_t count = 0;
  for (const SeatDraft& draft : drafts_.seats()) {
    if (viewer.Sees(Only(draft.seat()))) count += draft.count();
  }
  return count;
}

absl::StatusOr<int64_t> SeatDrafts::Add(const v1::Entry& entry, int64_t head,
                                        const Position& log_entry, const Position& drafted) {
  const std::string& seat = entry.actor().seat();
  SeatDraft& draft = DraftOf(seat);
  // A copy of a campaign's past has its log, but not its drafts.
  draft.set_count(std::max(draft.count(), log_entry.LastSent(seat)) + 1);
  DraftOrder order = DraftOrderOf(entry, draft.count(), log_entry.SealedPhase(seat));
  order.set_head(head);
  const auto is_pending = PendingAt(log_entry, seat);
  const v1::Play& play = entry.play();
  if (!is_pending(order) || !IsOwnSecret(order, seat) || !play.rolls().empty() || play.reveals()) {
    return absl::InternalError("the rules drafted something that is no sealed order");
  }

  RepeatedPtrField<DraftOrder>& orders = *draft.mutable_orders();
  orders.Add(std::move(order));
  if (drafted.game().Equals(log_entry.game())) EraseIf(orders, is_pending);  // All are cancelled.
  KeepLatestPhases(orders);
  if (BytesOf(orders) > limits::kDraftBytes) EraseIf(orders, std::not_fn(is_pending));
  if (BytesOf(orders) > limits::kDraftBytes) {
    return Refuse("DRAFT_FULL", "a seat's draft orders and their notes may come to ",
                  limits::kDraftBytes >> 10, " KiB")
        .Try("muster do cancel, which empties the draft");
  }
  return draft.count();
}

bool SeatDrafts::HasPhase(const std::string& phase) const {
  return std::ranges::any_of(drafts_.seats(), [&](const SeatDraft& draft) {
    return std::ranges::count(draft.orders(), phase, &DraftOrder::phase) > 0;
  });
}

void SeatDrafts::DropPhase(const std::string& phase) {
  for (SeatDraft& draft : *drafts_.mutable_seats()) {
    EraseIf(*draft.mutable_orders(),
            [&](const DraftOrder& order) { return order.phase() == phase; });
  }
}

void SeatDrafts::KeepRequest(const std::string& member, const v1::Request& request,
                             const std::string& phase,
                             const RepeatedPtrField<v1::ShownEntry>& shown) {
  auto& requests = *DraftOf(shown[0].actor().seat()).mutable_requests();
  store::v1::DraftRequest& kept = *requests.Add();
  kept.set_member(member);
  *kept.mutable_request() = request;
  kept.set_phase(phase);
  *kept.mutable_shown() = shown;
  KeepLatestPhases(requests);
  while (requests.size() > 1 && BytesOf(requests) > limits::kDraftBytes)
    requests.erase(requests.begin());
}

const store::v1::DraftRequest* SeatDrafts::FindRequest(const std::string& member,
                                                       const std::string& request_id) const {
  for (const SeatDraft& draft : drafts_.seats()) {
    for (const store::v1::DraftRequest& kept : draft.requests()) {
      if (kept.request().id() == request_id && kept.member() == member) return &kept;
    }
  }
  return nullptr;
}

// They are kept in the order of their ids, so that no order tells which seat drafted first.
SeatDraft& SeatDrafts::DraftOf(const std::string& seat) {
  auto& seats = *drafts_.mutable_seats();
  if (std::ranges::count(seats, seat, &SeatDraft::seat) == 0) {
    seats.Add()->set_seat(seat);
    std::sort(seats.begin(), seats.end(),
              [](const SeatDraft& a, const SeatDraft& b) { return a.seat() < b.seat(); });
  }
  return *std::ranges::find(seats, seat, &SeatDraft::seat);
}

}  // namespace muster::ledger

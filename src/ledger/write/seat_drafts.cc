#include "ledger/write/seat_drafts.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "google/protobuf/io/coded_stream.h"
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

size_t BytesOf(const auto& items) {
  size_t bytes = 0;
  for (const auto& item : items) bytes += item->bytes.size();
  return bytes;
}

// To be called as each item is added.
void KeepLatestPhases(auto& items) {
  const auto phase_of = [](const auto& item) -> const std::string& {
    return item->message.phase();
  };
  if (items.size() > 1 && phase_of(items.back()) == phase_of(items[items.size() - 2])) return;
  std::set<std::string> phases;
  for (const auto& item : std::views::reverse(items)) {
    if (phases.size() < kPhasesKept) phases.insert(phase_of(item));
  }
  std::erase_if(items, [&](const auto& item) { return !phases.contains(phase_of(item)); });
}

// The tag and the length that come before a nested message.
std::string FieldHeader(int field, size_t size) {
  using google::protobuf::io::CodedOutputStream;
  constexpr uint32_t kLengthDelimited = 2;
  std::array<uint8_t, 16> header{};
  uint8_t* end = CodedOutputStream::WriteTagToArray(field << 3 | kLengthDelimited, header.data());
  return {header.data(), CodedOutputStream::WriteVarint64ToArray(size, end)};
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

template <typename Message>
void SeatDrafts::Append(Message message, Items<Message>& items) {
  const int field = std::same_as<Message, DraftOrder> ? SeatDraft::kOrdersFieldNumber
                                                      : SeatDraft::kRequestsFieldNumber;
  std::string bytes = FieldHeader(field, message.ByteSizeLong());
  message.AppendToString(&bytes);
  items.push_back(
      std::make_shared<const Item<Message>>(Item<Message>{std::move(message), std::move(bytes)}));
}

absl::StatusOr<SeatDrafts> SeatDrafts::Parse(const std::string& bytes) {
  const auto is_sound = [](const SeatDraft& draft) {
    return std::ranges::all_of(
        draft.orders(), [&](const DraftOrder& one) { return IsOwnSecret(one, draft.seat()); });
  };
  store::v1::Drafts stored;
  if (!stored.ParseFromString(bytes) || !std::ranges::all_of(stored.seats(), is_sound)) {
    return absl::DataLossError("the drafts of sealed orders cannot be read");
  }
  SeatDrafts parsed;
  for (SeatDraft& seat : *stored.mutable_seats()) {
    Draft& draft = parsed.drafts_[seat.seat()];
    draft.count = seat.count();
    for (auto& order : *seat.mutable_orders()) Append(std::move(order), draft.orders);
    for (auto& request : *seat.mutable_requests()) Append(std::move(request), draft.requests);
  }
  return parsed;
}

// Serialised messages that are put end to end parse as one.
std::string SeatDrafts::Serialize(bool with_requests) const {
  std::string bytes;
  for (const auto& [seat, draft] : drafts_) {
    SeatDraft start;
    start.set_seat(seat);
    start.set_count(draft.count);
    const size_t size = start.ByteSizeLong() + BytesOf(draft.orders) +
                        (with_requests ? BytesOf(draft.requests) : 0);
    bytes += FieldHeader(store::v1::Drafts::kSeatsFieldNumber, size);
    bytes.reserve(bytes.size() + size);
    start.AppendToString(&bytes);
    for (const auto& order : draft.orders) bytes += order->bytes;
    if (!with_requests) continue;
    for (const auto& request : draft.requests) bytes += request->bytes;
  }
  return bytes;
}

SeatDrafts::Applied SeatDrafts::ApplyTo(const Position& position, const Viewer& viewer) const {
  std::vector<const DraftOrder*> orders;
  for (const auto& [seat, draft] : drafts_) {
    if (!viewer.Sees(Only(seat))) continue;
    const auto is_pending = PendingAt(position, seat);
    for (const auto& order : draft.orders) {
      if (is_pending(order->message)) orders.push_back(&order->message);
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
  for (const auto& [seat, draft] : drafts_) {
    if (viewer.Sees(Only(seat))) count += draft.count;
  }
  return count;
}

std::shared_ptr<const Position> SeatDrafts::TakeLatestPosition(
    const std::string& seat, const std::shared_ptr<const Position>& logged) {
  LatestPosition latest = std::exchange(latest_, {});
  const bool fits = latest.seat == seat && latest.logged.lock() == logged &&
                    latest.logged_entry == logged->entry();
  return fits ? std::move(latest.drafted) : nullptr;
}

absl::StatusOr<int64_t> SeatDrafts::Add(const v1::Entry& entry, int64_t head,
                                        const std::shared_ptr<const Position>& logged,
                                        std::shared_ptr<const Position> drafted) {
  const std::string& seat = entry.actor().seat();
  Draft& draft = drafts_[seat];
  // A copy of a campaign's past has its log, but not its drafts.
  draft.count = std::max(draft.count, logged->LastSent(seat)) + 1;
  DraftOrder order = DraftOrderOf(entry, draft.count, logged->SealedPhase(seat));
  order.set_head(head);
  const auto pending = PendingAt(*logged, seat);
  const v1::Play& play = entry.play();
  if (!pending(order) || !IsOwnSecret(order, seat) || !play.rolls().empty() || play.reveals()) {
    return absl::InternalError("the rules drafted something that is no sealed order");
  }

  const auto is_pending = [&](const auto& item) { return pending(item->message); };
  Items<DraftOrder>& orders = draft.orders;
  Append(std::move(order), orders);
  if (drafted->game().Equals(logged->game())) std::erase_if(orders, is_pending);  // All cancelled.
  latest_ = {seat, logged, logged->entry(), std::move(drafted)};
  KeepLatestPhases(orders);
  if (BytesOf(orders) <= limits::kDraftBytes) return draft.count;
  std::erase_if(orders, std::not_fn(is_pending));
  if (BytesOf(orders) > limits::kDraftBytes) {
    return Refuse("DRAFT_FULL", "a seat's draft orders and their notes may come to ",
                  limits::kDraftBytes >> 10, " KiB")
        .TryTyping("muster do cancel, which empties the draft");
  }
  return draft.count;
}

bool SeatDrafts::HasPhase(const std::string& phase) const {
  const auto is_of_phase = [&](const auto& order) { return order->message.phase() == phase; };
  return std::ranges::any_of(drafts_, [&](const auto& draft) {
    return std::ranges::any_of(draft.second.orders, is_of_phase);
  });
}

void SeatDrafts::DropPhase(const std::string& phase) {
  latest_ = {};
  for (auto& [seat, draft] : drafts_) {
    std::erase_if(draft.orders, [&](const auto& order) { return order->message.phase() == phase; });
  }
}

void SeatDrafts::KeepRequest(const std::string& member, const v1::Request& request,
                             const std::string& phase,
                             const RepeatedPtrField<v1::ShownEntry>& shown) {
  store::v1::DraftRequest kept;
  kept.set_member(member);
  *kept.mutable_request() = request;
  kept.set_phase(phase);
  *kept.mutable_shown() = shown;
  auto& requests = drafts_[shown[0].actor().seat()].requests;
  Append(std::move(kept), requests);
  KeepLatestPhases(requests);
  while (requests.size() > 1 && BytesOf(requests) > limits::kDraftBytes) {
    requests.erase(requests.begin());
  }
}

const store::v1::DraftRequest* SeatDrafts::FindRequest(const std::string& member,
                                                       const std::string& request_id) const {
  for (const auto& [seat, draft] : drafts_) {
    for (const auto& request : draft.requests) {
      const store::v1::DraftRequest& kept = request->message;
      if (kept.request().id() == request_id && kept.member() == member) return &kept;
    }
  }
  return nullptr;
}

}  // namespace muster::ledger

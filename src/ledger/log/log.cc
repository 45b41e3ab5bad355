#include "ledger/log/log.h"

#include <algorithm>

#include "muster/refusal.h"

namespace muster::ledger {
namespace {

using Numbers = std::map<std::string, uint16_t>;

std::optional<uint16_t> FindNumber(const Numbers& numbers, const std::string& id) {
  const auto found = numbers.find(id);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

uint16_t NumberFor(const std::string& id, Numbers& numbers) {
  return numbers.try_emplace(id, static_cast<uint16_t>(numbers.size())).first->second;
}

bool IsWellFormed(const v1::Roll& roll) {
  return roll.sides() >= 2 && roll.sides() <= 256 && roll.count() >= 1 &&
         roll.count() == roll.faces_size() && std::ranges::all_of(roll.faces(), [&](int face) {
           return face >= 1 && face <= roll.sides();
         });
}

absl::Status CheckSentOrders(const v1::Play& play) {
  int left = play.events_size();
  for (const v1::SentOrder& order : play.orders()) {
    if (order.events() < 0 || order.events() > left)
      return BrokenChain("its orders lack their events");
    left -= order.events();
  }
  return absl::OkStatus();
}

}  // namespace

std::string Log::fingerprint() const {
  return entries_.empty() ? ChainStart() : entries_.back().hash();
}

std::optional<uint16_t> Log::SeatNumber(const std::string& seat) const {
  return FindNumber(seat_numbers_, seat);
}

std::optional<uint16_t> Log::MemberNumber(const std::string& member) const {
  return FindNumber(member_numbers_, member);
}

v1::Head Log::Head() const {
  v1::Head result;
  result.set_number(head());
  result.set_hash(fingerprint());
  return result;
}

absl::Status Log::Require(int64_t number) const {
  if (Has(number)) return absl::OkStatus();
  return Unknown("UNKNOWN_ENTRY", "there is no entry ", Ref(number), "; the last is ", Ref(head()))
      .TryTyping("muster log");
}

TipMove Log::TipMoveBetween(int64_t from, int64_t to) const {
  // A parent is always the lower number, so the higher end cannot be the shared entry.
  TipMove tip_move;
  while (from != to) {
    int64_t& later = from > to ? from : to;
    (from > to ? tip_move.voided : tip_move.restored).push_back(later);
    later = ParentOf(later);
  }
  tip_move.shared = from;
  std::ranges::reverse(tip_move.voided);
  std::ranges::reverse(tip_move.restored);
  return tip_move;
}

int64_t Log::FirstVersionOf(int64_t number) const {
  while (const int64_t replaced = row(number).replaces) number = replaced;
  return number;
}

std::vector<int64_t> Log::VersionsOf(int64_t number) const {
  std::vector<int64_t> versions = {FirstVersionOf(number)};
  if (const auto later = replacements_.find(versions.front()); later != replacements_.end()) {
    versions.insert(versions.end(), later->second.begin(), later->second.end());
  }
  return versions;
}

int64_t Log::StandingAs(int64_t number) const {
  for (const int64_t version : VersionsOf(number)) {
    if (IsActive(version)) return version;
  }
  return 0;
}

int64_t Log::StartOfWrite(int64_t number) const {
  while (number > 1 && !row(number).has_request) --number;
  return number;
}

int64_t Log::EndOfTurn(int turn) const {
  const auto later = std::ranges::partition_point(
      timeline_, [&](int64_t number) { return row(number).turn <= turn; });
  return later == timeline_.begin() ? 0 : *std::prev(later);
}

bool Log::IsPartOfRewind(int64_t number) const {
  return number > 1 && !row(number).has_request && row(number - 1).is_rewind;
}

bool Log::PlayedAloneSince(const std::string& member, int64_t number) const {
  return member == run_member_ && number >= run_start_;
}

absl::Status Log::CheckNext(const v1::Entry& entry) const {
  if (entry.number() != head() + 1) {
    return BrokenChain("it is missing, and " + Ref(entry.number()) + " stands in its place");
  }
  if (entry.has_play()) {
    const v1::Play& play = entry.play();
    if (play.parent() != tip()) return BrokenChain("it does not follow the tip, " + Ref(tip()));
    if (play.replaces() != 0 && !HasPlay(play.replaces()))
      return BrokenChain("it replaces nothing");
    if (!std::ranges::all_of(play.rolls(), IsWellFormed)) {
      return Refusal(absl::StatusCode::kDataLoss, "IMPOSSIBLE_DIE", "it has an impossible roll");
    }
    return CheckSentOrders(play);
  }
  const v1::Record& record = entry.record();
  if (record.kind_case() == v1::Record::KIND_NOT_SET) {
    return Refuse("UNKNOWN_EVENT", "it is of a kind that this release does not know");
  }
  if (head() == 0) return BrokenChain("it does not start a campaign");
  if (const std::optional<int64_t> to = NewTipOf(record)) {
    const int64_t from = record.has_rewound() ? record.rewound().from() : record.amended().from();
    if (from != tip() || !HasPlay(*to)) return BrokenChain("it moves the tip off the timeline");
  }
  const auto is_play = [this](int64_t number) { return HasPlay(number); };
  if (record.has_amended() && !(is_play(record.amended().entry()) &&
                                std::ranges::all_of(record.amended().dropped(), is_play))) {
    return BrokenChain("it amends what was never played");
  }
  if (const int64_t correction = record.dispute_ruled().correction();
      correction != 0 && !Has(correction)) {
    return BrokenChain("it names a correction that was never made");
  }
  if (const v1::Subject& subject = record.dispute_opened().subject();
      subject.has_entry() && !Has(subject.entry())) {
    return BrokenChain("it disputes what never happened");
  }
  if (record.has_attachment_withdrawn() &&
      !attachments_.files().contains(FileOf(record.attachment_withdrawn()))) {
    return BrokenChain("it withdraws a file that was never attached");
  }
  return absl::OkStatus();
}

void Log::Add(ChainedEntry chained, const v1::Entry& entry) {
  bytes_ += chained.bytes().size();
  entries_.push_back(std::move(chained));
  rows_.push_back(RowOf(entry));
  attachments_.Add(entry);
  if (entry.has_play()) AddPlay(entry);
  if (const std::optional<int64_t> to = NewTipOf(entry.record())) MoveTip(entry, *to);
  rows_.back().tip = tip();
}

EntryRow Log::RowOf(const v1::Entry& entry) {
  const v1::Play& play = entry.play();

  EntryRow added{.parent = play.parent(),
                 .replaces = play.replaces(),
                 .turn = entry.turn(),
                 .seat = NumberFor(entry.actor().seat(), seat_numbers_),
                 .member = NumberFor(entry.actor().member(), member_numbers_),
                 .is_play = entry.has_play(),
                 .is_rewind = entry.record().has_rewound(),
                 .moves_tip = NewTipOf(entry.record()).has_value(),
                 .has_request = entry.has_request(),
                 .by_spectator = entry.actor().role() == v1::ROLE_SPECTATOR ||
                                 entry.actor().role() == v1::ROLE_BOT,
                 .reveals = play.reveals()};
  for (const v1::Roll& roll : play.rolls()) {
    (roll.audience().everyone() ? added.has_public_roll : added.has_private_roll) = true;
  }
  return added;
}

void Log::AddPlay(const v1::Entry& entry) {
  timeline_.push_back(entry.number());
  if (entry.play().replaces() != 0) {
    replacements_[FirstVersionOf(entry.number())].push_back(entry.number());
  }
  if (!IsPartOfRewind(entry.number())) rewinds_.clear();
  // An amendment's entries bear the players' names, but they are the referee's doing.
  const std::string member = entry.play().replaces() == 0 ? entry.actor().member() : "";
  if (member == run_member_) return;
  run_member_ = member;
  run_start_ = entry.number();
}

void Log::MoveTip(const v1::Entry& entry, int64_t to) {
  const TipMove tip_move = TipMoveBetween(tip(), to);
  for (const int64_t number : tip_move.voided) rows_[number - 1].voided_by = entry.number();
  for (const int64_t number : tip_move.restored) rows_[number - 1].voided_by = 0;
  timeline_.resize(timeline_.size() - tip_move.voided.size());
  timeline_.insert(timeline_.end(), tip_move.restored.begin(), tip_move.restored.end());

  const v1::Record& record = entry.record();
  if (record.has_amended()) {
    rewinds_.clear();
  } else if (record.rewound().kind() == v1::REWIND_KIND_REDO) {
    if (!rewinds_.empty()) rewinds_.pop_back();
  } else if (record.rewound().from() != to && entry.has_request()) {
    // One that is not its request's first entry ends a blocked amendment, which has no redo.
    rewinds_.push_back(entry.number());
  }
}

}  // namespace muster::ledger

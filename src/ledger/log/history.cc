#include "ledger/log/history.h"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

#include "base/status.h"
#include "ledger/read/descriptions.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

std::vector<std::pair<std::string, int64_t>> AmountsPostedBy(const v1::Entry& entry) {
  std::vector<std::pair<std::string, int64_t>> amounts;
  for (const v1::PlayEvent& event : entry.play().events()) {
    for (const v1::Posting& posting : event.postings()) {
      amounts.emplace_back(posting.account(), posting.amount());
    }
  }
  return amounts;
}

}  // namespace

void History::Add(std::shared_ptr<const LogEntry> log_entry,
                  std::shared_ptr<const Position> after) {
  const v1::Entry& entry = log_entry->entry;
  const v1::Record& record = entry.record();
  const TipMove tip_move = log_.Add(std::move(log_entry));
  records_.Add(entry);
  if (after != nullptr) {
    if (entry.has_play() && after->is_checkpoint()) checkpoints_[entry.number()] = after;
    position_ = std::move(after);
  }

  if (entry.has_play()) IndexPlay(entry);
  for (const int64_t number : tip_move.restored) {
    if (displaced_.erase(number) > 0) IndexRolls(log_[number].entry);
  }
  if (record.rewound().reroll() || record.has_forked()) {
    absl::erase_if(rolls_, [this](const auto& roll) {
      const bool forgotten = !log_.IsActive(roll.second.entry);
      if (forgotten) displaced_.insert(roll.second.entry);
      return forgotten;
    });
  }
  if (record.has_amended()) last_amendment_ = entry.number();
  if (record.has_forked() || record.has_imported()) requests_.clear();
  if (!entry.request().id().empty()) {
    requests_[{entry.actor().member(), entry.request().id()}] = entry.number();
  }
}

void History::IndexPlay(const v1::Entry& entry) {
  const int64_t number = entry.number();
  IndexRolls(entry);
  for (const v1::PlayEvent& event : entry.play().events()) {
    for (const v1::Posting& posting : event.postings()) {
      AccountIndex& index = accounts_[posting.account()];
      index.unit = posting.unit();
      if (index.entries.empty() || index.entries.back() != number) {
        index.entries.push_back(number);
      }
    }
  }
  const int64_t replaced = entry.play().replaces();
  if (replaced == 0 || last_amendment_ == 0) return;
  const bool changed = log_[last_amendment_].entry.record().amended().entry() == replaced ||
                       AmountsPostedBy(entry) != AmountsPostedBy(log_[replaced].entry);
  const int64_t amendment = changed ? last_amendment_ : AmendmentOf(replaced);
  if (amendment != 0) amendments_[number] = amendment;
}

void History::IndexRolls(const v1::Entry& entry) {
  for (const v1::Roll& roll : entry.play().rolls()) {
    const IndexedRoll earlier = std::exchange(rolls_[roll.label()], {entry.number(), &roll});
    if (earlier.entry != 0 && earlier.entry != entry.number()) displaced_.insert(earlier.entry);
  }
}

absl::Status History::Replay(LogEntry log_entry, const BeforeEvent& before_event) {
  std::shared_ptr<Position> none;
  return Replay(std::move(log_entry), before_event, none);
}

absl::Status History::ReplayAll(std::vector<LogEntry> entries) {
  std::shared_ptr<Position> unshared;
  for (LogEntry& log_entry : entries) {
    const absl::Status replayed = Replay(std::move(log_entry), nullptr, unshared);
    if (!replayed.ok()) {
      if (unshared == position_) {
        position_ = ReplayFromCheckpoint(log_.tip());  // It may be half changed.
      }
      return replayed;
    }
    if (checkpoints_.contains(log_.head())) unshared = nullptr;
  }
  return absl::OkStatus();
}

absl::Status History::Replay(LogEntry log_entry, const BeforeEvent& before_event,
                             std::shared_ptr<Position>& unshared) {
  const v1::Entry& entry = log_entry.entry;
  RETURN_IF_ERROR(log_.CheckNext(entry));
  log_entry.descriptions.clear();
  std::shared_ptr<const Position> after = position_;
  if (entry.has_play()) {
    if (unshared != position_) unshared = std::make_shared<Position>(*position_);
    const std::shared_ptr<Position>& next = unshared;
    log_entry.descriptions.reserve(entry.play().events_size());
    for (const v1::PlayEvent& event : entry.play().events()) {
      if (before_event) before_event(event, *next);
      RETURN_IF_ERROR(next->Apply(event, entry));
      log_entry.descriptions.push_back(next->Describe(event, entry));
    }
    if (!next->started()) return Refuse("NOT_STARTED", "it does not start a campaign");
    next->MoveOnTo(entry.number(), entry.play());
    after = next;
  } else {
    if (const std::optional<int64_t> to = NewTipOf(entry.record())) after = PositionAfter(*to);
    log_entry.descriptions.push_back({DescribeRecord(entry, after->settings())});
  }
  if (entry.turn() != after->ledger_state().turn) {
    return Refuse("WRONG_TURN", "it is marked turn ", entry.turn(),
                  ", but its events lead to turn ", after->ledger_state().turn);
  }
  log_entry.tip = after->entry();
  Add(std::make_shared<const LogEntry>(std::move(log_entry)), std::move(after));
  return absl::OkStatus();
}

std::shared_ptr<const Position> History::PositionAfter(int64_t number) const {
  const int64_t wanted = log_[number].tip;
  return wanted == position_->entry() ? position_ : ReplayFromCheckpoint(wanted);
}

std::shared_ptr<const Position> History::ReplayFromCheckpoint(int64_t wanted) const {
  std::shared_ptr<const Position> start;
  {
    const std::lock_guard lock(cursor_mutex_);
    start = cursor_;
  }
  // The first entry is a checkpoint, so the walk ends.
  std::vector<int64_t> steps;
  for (int64_t step = wanted; start == nullptr || start->entry() != step;) {
    if (const auto checkpoint = checkpoints_.find(step); checkpoint != checkpoints_.end()) {
      start = checkpoint->second;
    } else {
      steps.push_back(std::exchange(step, log_.ParentOf(step)));
    }
  }
  if (steps.empty()) return start;

  auto position = std::make_shared<Position>(*start);
  for (const int64_t step : std::views::reverse(steps)) {
    const v1::Entry& entry = log_[step].entry;
    // Each was applied to this very position when it entered the log.
    for (const auto& event : entry.play().events()) position->Apply(event, entry).IgnoreError();
    position->MoveOnTo(step, entry.play());
  }
  const std::lock_guard lock(cursor_mutex_);
  return cursor_ = std::move(position);
}

absl::StatusOr<ResolvedMoment> History::Find(const v1::Moment& moment, absl::Time now) const {
  const int present = position_->ledger_state().turn;
  int64_t number = moment.entry();
  if (moment.has_entry()) {
    RETURN_IF_ERROR(log_.Require(number));
  } else if (!moment.has_turn() || moment.turn() == present) {
    return ResolvedMoment{log_.head(), now, position_};
  } else {
    number = moment.turn() < present ? log_.EndOfTurn(moment.turn()) : 0;
    if (number == 0) {
      return Unknown("UNKNOWN_TURN", "there has been no turn ", moment.turn(), "; it is now turn ",
                     present);
    }
  }
  return ResolvedMoment{number, TimeOf(log_[number].entry), PositionAfter(number)};
}

std::optional<IndexedRoll> History::FindRoll(const std::string& label) const {
  const auto found = rolls_.find(label);
  if (found == rolls_.end()) return std::nullopt;
  return found->second;
}

int64_t History::FindRequest(const std::string& member, const std::string& request_id) const {
  const auto found = requests_.find({member, request_id});
  return found == requests_.end() ? 0 : found->second;
}

int64_t History::AmendmentOf(int64_t number) const {
  const auto found = amendments_.find(number);
  return found == amendments_.end() ? 0 : found->second;
}

}  // namespace muster::ledger

#include "ledger/log/history.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/status.h"
#include "ledger/log/corrections.h"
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

History::RequestKey History::RequestKey::Of(const std::string& member,
                                            const std::string& request_id) {
  RequestKey key;
  Sha256(member + '\0' + request_id).copy(reinterpret_cast<char*>(&key), sizeof key);
  return key;
}

void History::Add(ChainedEntry chained, const v1::Entry& entry,
                  std::shared_ptr<const Position> after) {
  const v1::Record& record = entry.record();
  usage_.Add(entry, chained.bytes().size());
  log_.Add(std::move(chained), entry);
  records_.Add(entry);
  rolls_.Add(entry);
  if (after != nullptr) {
    if (checkpoints_.IsDue(log_)) checkpoints_.Keep(log_, after);
    if (NewTipOf(record).has_value()) checkpoints_.KeepBriefly(position_);
    position_ = std::move(after);
  }

  if (entry.has_play()) IndexPlay(entry);
  if (record.has_amended()) {
    last_amendment_ = entry.number();
    last_amended_ = ChangedBy(record.amended());
    std::ranges::copy(record.amended().dice_replaced(), std::back_inserter(last_amended_));
  }
  if (record.has_renamed()) described_.Clear();
  if (record.has_forked() || record.has_imported()) requests_.clear();
  if (!entry.request().id().empty()) {
    const v1::Actor& actor = entry.actor();
    const std::string& sender = actor.bot().empty() ? actor.member() : actor.bot();
    requests_[RequestKey::Of(sender, entry.request().id())] = entry.number();
  }
}

void History::IndexPlay(const v1::Entry& entry) {
  const int64_t number = entry.number();
  for (const v1::PlayEvent& event : entry.play().events()) {
    for (const v1::Posting& posting : event.postings()) {
      AccountIndex& index = accounts_[posting.account()];
      index.unit = posting.unit();
      index.currency = posting.currency();
      if (index.entries.empty() || index.entries.back() != number) {
        index.entries.push_back(number);
      }
    }
  }
  const int64_t replaced = entry.play().replaces();
  if (last_amendment_ == 0 || (replaced == 0 && !entry.play().inserted())) return;
  const bool changed = replaced == 0 || std::ranges::count(last_amended_, replaced) > 0 ||
                       AmountsPostedBy(entry) != AmountsPostedBy(log_[replaced].Parse());
  const int64_t amendment = changed ? last_amendment_ : AmendmentOf(replaced);
  if (amendment != 0) amendments_[number] = amendment;
}

std::shared_ptr<const LogEntry> History::Described(int64_t number) const {
  if (auto known = described_.Find(number)) return known;
  const ChainedEntry& chained = log_[number];
  auto described = std::make_shared<LogEntry>(
      LogEntry{chained.Parse(), chained.bytes(), chained.inner_hash(), chained.hash()});
  const v1::Entry& entry = described->entry;
  const auto describe_record = [&](const Position& after) {
    described->descriptions = {{DescribeRecord(entry, after.settings(), records_.people())}};
  };
  const auto describe_play = [&](Position& position) {
    for (const v1::PlayEvent& event : entry.play().events()) {
      position.Apply(event, entry, &described->descriptions, records_.people()).IgnoreError();
    }
    described->descriptions.resize(entry.play().events_size());
    position.MoveOnTo(number, entry.play());
  };

  if (number == 1) {
    Position start(rulebook_);
    describe_play(start);
  } else if (entry.has_play()) {
    checkpoints_.WithPositionAfter(log_, entry.play().parent(), describe_play);
  } else if (log_.row(number).tip == position_->entry()) {
    describe_record(*position_);
  } else {
    checkpoints_.WithPositionAfter(log_, log_.row(number).tip, describe_record);
  }
  described_.Keep(described);
  return described;
}

std::shared_ptr<const Position> History::PositionAfter(int64_t number) const {
  const int64_t wanted = log_.row(number).tip;
  return wanted == position_->entry() ? position_ : checkpoints_.PositionAfter(log_, wanted);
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
  return ResolvedMoment{number, TimeOf(log_[number].Parse()), PositionAfter(number)};
}

int64_t History::FindRequest(const std::string& member, const std::string& request_id) const {
  const auto found = requests_.find(RequestKey::Of(member, request_id));
  return found == requests_.end() ? 0 : found->second;
}

int64_t History::AmendmentOf(int64_t number) const {
  const auto found = amendments_.find(number);
  return found == amendments_.end() ? 0 : found->second;
}

size_t History::memory_bytes() const {
  constexpr size_t kLeastBytes = size_t{64} << 10;
  const size_t rounding = log_.bytes() / 8;  // The allocator's.
  return kLeastBytes + usage_.in_all() + rounding + checkpoints_.memory_bytes() +
         described_.memory_bytes();
}

}  // namespace muster::ledger

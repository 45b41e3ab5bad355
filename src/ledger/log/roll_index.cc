#include "ledger/log/roll_index.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "absl/hash/hash.h"
#include "absl/strings/strip.h"

namespace muster::ledger {
namespace {

// A command may roll in the turn that it ends and in the one that it begins.
constexpr size_t kTurnsKept = 2;

// 3 for "turn 3 / move", and 0 for a label that names no turn.
int TurnIn(absl::string_view label) {
  label = absl::StripPrefix(label, "turn ");
  int turn = 0;
  std::from_chars(label.begin(), label.end(), turn);
  return turn;
}

}  // namespace

void RollIndex::TurnLabels::Add(const v1::Entry& entry) {
  ++entries_read;
  for (int i = 0; i < entry.play().rolls_size(); ++i) {
    const std::string& label = entry.play().rolls(i).label();
    if (TurnIn(label) == turn) by_hash[absl::HashOf(label)].push_back({entry.number(), i});
  }
}

void RollIndex::Add(const v1::Entry& entry) {
  if (entry.record().rewound().reroll() || entry.record().has_forked()) {
    discarded_at_ = entry.number();
  }
  if (const auto any_turn = entries_by_turn_.find(0); any_turn != entries_by_turn_.end()) {
    const auto rolled = [&](int64_t number) {
      return std::ranges::binary_search(any_turn->second, number);
    };
    const v1::Amended& amended = entry.record().amended();
    if (std::ranges::any_of(amended.dropped(), rolled) ||
        std::ranges::any_of(amended.changed(), rolled))
      amended_at_ = entry.number();
  }
  std::optional<int> previous;
  for (const v1::Roll& roll : entry.play().rolls()) {
    const int turn = TurnIn(roll.label());
    if (std::exchange(previous, turn) == turn) continue;
    std::vector<int64_t>& entries = entries_by_turn_[turn];
    if (!entries.empty() && entries.back() == entry.number()) continue;
    const auto labels = std::ranges::find(turns_, turn, &TurnLabels::turn);
    if (labels != turns_.end() && labels->entries_read == entries.size()) labels->Add(entry);
    entries.push_back(entry.number());
  }
}

std::optional<IndexedRoll> RollIndex::Find(const Log& log, const std::string& label,
                                           absl::FunctionRef<bool(const v1::Roll&)> count) const {
  const auto entries = entries_by_turn_.find(TurnIn(label));
  if (entries == entries_by_turn_.end()) return std::nullopt;
  const std::lock_guard lock(mutex_);
  const auto& by_hash = LabelsOf(log, entries->first, entries->second).by_hash;
  const auto places = by_hash.find(absl::HashOf(label));
  if (places == by_hash.end()) return std::nullopt;

  const auto stood_until = [&](const Place& place) {
    const int64_t voided_by = log.VoidedBy(place.entry);
    return std::pair(voided_by == 0 ? std::numeric_limits<int64_t>::max() : voided_by, place.entry);
  };
  auto latest_first = places->second;
  std::ranges::sort(latest_first, std::greater(), stood_until);
  for (const Place& place : latest_first) {
    if (stood_until(place).first <= discarded_at_) break;
    const std::shared_ptr<const v1::Entry>& entry = Parsed(log, place.entry);
    const v1::Roll& roll = entry->play().rolls(place.index);
    if (roll.label() == label && count(roll)) return IndexedRoll{place.entry, {entry, &roll}};
  }
  return std::nullopt;
}

const RollIndex::TurnLabels& RollIndex::LabelsOf(const Log& log, int turn,
                                                 const std::vector<int64_t>& entries) const {
  const auto known = std::ranges::find(turns_, turn, &TurnLabels::turn);
  if (known == turns_.end() && turns_.size() == kTurnsKept) {
    turns_.pop_front();
    return LabelsOf(log, turn, entries);
  }
  TurnLabels& labels = known != turns_.end() ? *known : turns_.emplace_back(TurnLabels{turn});
  while (labels.entries_read < entries.size())
    labels.Add(*Parsed(log, entries[labels.entries_read]));
  return labels;
}

const std::shared_ptr<const v1::Entry>& RollIndex::Parsed(const Log& log, int64_t number) const {
  if (parsed_ == nullptr || parsed_->number() != number) {
    parsed_ = std::make_shared<const v1::Entry>(log[number].Parse());
  }
  return parsed_;
}

}  // namespace muster::ledger

#include "ledger/log/replayer.h"

#include <utility>
#include <vector>

#include "base/status.h"
#include "ledger/log/parse_ahead.h"
#include "ledger/log/scratch_arena.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

absl::Status CheckTurn(const v1::Entry& entry, const Position& after) {
  if (entry.turn() == after.ledger_state().turn) return absl::OkStatus();
  return Refuse("WRONG_TURN", "it is marked turn ", entry.turn(), ", but its events lead to turn ",
                after.ledger_state().turn);
}

}  // namespace

absl::Status Replayer::Replay(const LogEntry& decoded, const BeforeEvent& before_event) {
  ScratchArena arena;
  std::vector<const google::protobuf::Message*> payloads;
  UnpackEvents(decoded.entry, *arena, payloads);
  return Add(decoded.Chained(), decoded.entry, payloads, before_event);
}

absl::Status Replayer::ReplayAll(std::span<const ChainedEntry> entries) {
  ParseAhead parser(entries);
  while (const ParsedChunk* chunk = parser.Next()) {
    Payloads payloads = chunk->payloads;
    for (size_t i = 0; i < chunk->stored.size(); ++i) {
      if (i == chunk->entries.size()) return BrokenChain("its bytes are not an entry");
      const v1::Entry& entry = *chunk->entries[i];
      RETURN_IF_ERROR(Add(chunk->stored[i], entry, payloads, nullptr));
      payloads = payloads.subspan(entry.play().events_size());
    }
  }
  return absl::OkStatus();
}

absl::Status Replayer::Add(const ChainedEntry& chained, const v1::Entry& entry, Payloads payloads,
                           const BeforeEvent& before_event) {
  RETURN_IF_ERROR(history_.log().CheckNext(entry));
  std::shared_ptr<const Position> after = history_.position();
  if (entry.has_play()) {
    const bool in_place = own_ != nullptr;
    if (!in_place) own_ = std::make_shared<Position>(*after);
    if (absl::Status applied = ApplyPlay(entry, payloads, before_event); !applied.ok()) {
      own_ = nullptr;
      const Log& log = history_.log();
      if (in_place) history_.position_ = history_.checkpoints().PositionAfter(log, log.tip());
      return applied;
    }
    after = own_;
  } else {
    if (const std::optional<int64_t> to = NewTipOf(entry.record())) {
      after = history_.PositionAfter(*to);
      own_ = nullptr;
    }
    RETURN_IF_ERROR(CheckTurn(entry, *after));
  }
  history_.Add(chained, entry, std::move(after));
  if (history_.checkpoints().kept().positions.back() == own_) own_ = nullptr;
  return absl::OkStatus();
}

absl::Status Replayer::ApplyPlay(const v1::Entry& entry, Payloads payloads,
                                 const BeforeEvent& before_event) {
  std::vector<Description> described;
  for (int i = 0; i < entry.play().events_size(); ++i) {
    const v1::PlayEvent& event = entry.play().events(i);
    if (before_event) before_event(event, *own_);
    RETURN_IF_ERROR(
        own_->ApplyUnpacked(event, payloads[i], entry, before_event ? &described : nullptr));
  }
  if (!own_->started()) return Refuse("NOT_STARTED", "it does not start a campaign");
  own_->MoveOnTo(entry.number(), entry.play());
  return CheckTurn(entry, *own_);
}

}  // namespace muster::ledger

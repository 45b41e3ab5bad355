// Adds stored entries to a history, by applying their events.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "absl/status/status.h"
#include "ledger/log/history.h"

namespace muster::ledger {

// It changes the history's position in place, and copies the game only at checkpoints. So no one
// may keep that position while the replayer lives. An entry that fails is not added, and the
// history stays as it was before that entry.
class Replayer {
 public:
  using BeforeEvent = std::function<void(const v1::PlayEvent&, const Position&)>;

  explicit Replayer(History& history) : history_(history) {}

  // `before_event` is for an audit, so with it an event that cannot be described fails too.
  absl::Status Replay(const LogEntry& decoded, const BeforeEvent& before_event = nullptr);
  // Each in turn, up to the first that fails. Other threads parse ahead.
  absl::Status ReplayAll(std::span<const ChainedEntry> entries);

 private:
  // Those of the entry's events, in order.
  using Payloads = std::span<const google::protobuf::Message* const>;

  absl::Status Add(const ChainedEntry& chained, const v1::Entry& entry, Payloads payloads,
                   const BeforeEvent& before_event);
  absl::Status ApplyPlay(const v1::Entry& entry, Payloads payloads,
                         const BeforeEvent& before_event);

  History& history_;
  std::shared_ptr<Position> own_;  // Null, or the history's position, which no one else holds.
};

}  // namespace muster::ledger

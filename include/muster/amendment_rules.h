// What an amendment must know of a game whose results are reported by one side and confirmed by
// another.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "muster/game.h"

namespace muster {

class AmendmentRules {
 public:
  virtual ~AmendmentRules() = default;

  // If `command` is a player's confirmation, the referee's command that does the same. A
  // confirmation's first event restates what it confirms, so that an amendment can tell a change.
  virtual std::optional<google::protobuf::Any> AcceptanceOf(const google::protobuf::Any& command,
                                                            const Context& context) const = 0;

  // These two are given a stored entry, and what its command has just done when decided again.

  // Refuses if the command has overruled the figure that the amendment changed in an earlier one.
  virtual absl::Status CheckNotOverruled(const v1::Entry& before, const v1::Play& after,
                                         const Context& context) const = 0;
  // If it used to settle a result that now waits to be confirmed: the referee's command that
  // settles it.
  virtual std::optional<google::protobuf::Any> SettlementAfter(const v1::Entry& before,
                                                               const v1::Play& after) const = 0;

  // Gives the entry that holds an event, then each earlier one on its timeline, and then null.
  using EarlierEntries = absl::FunctionRef<const v1::Entry*()>;

  // The entries whose commands gave the figure that a public event posts, in order. It goes only by
  // what is public. `context` is that of any later moment on the timeline.
  virtual std::vector<int64_t> SourcesOf(const v1::PlayEvent& event, EarlierEntries earlier,
                                         const Context& context) const = 0;
};

}  // namespace muster

#include "ledger/consent.h"

#include "muster/refusal.h"

namespace muster::ledger {

absl::Status CheckNotReplaced(const History& history, const v1::Entry& entry, const Viewer& viewer,
                              int64_t last_seen) {
  if (last_seen < 0) {
    return Invalid("OUT_OF_RANGE", "entries are numbered from 1").Field("last_seen");
  }
  const Log& log = history.log();
  if (last_seen == 0 || (log.Has(last_seen) && log[last_seen].tip == log.tip())) {
    return absl::OkStatus();
  }
  const auto question_at = [&](const Position& position) {
    return position.game().QuestionOf(entry.play().command(),
                                      position.ContextFor(TimeOf(entry), entry.actor(), viewer));
  };
  // What the request's own earlier commands do is no surprise to its sender.
  const std::optional<Question> now = question_at(*history.position());
  constexpr char kHint[] = "looking again, and then the same if you still mean it";
  if (!log.Has(last_seen)) {
    if (!now.has_value()) return absl::OkStatus();
    return Refuse("REPLACED", "you last saw ", Ref(last_seen), ", but the log now ends at ",
                  Ref(log.head()), ", and this would answer ", now->words)
        .Try(kHint);
  }
  const std::optional<Question> seen = question_at(*history.PositionAfter(last_seen));
  if (!seen.has_value() || (now.has_value() && now->identity == seen->identity)) {
    return absl::OkStatus();
  }
  return Refuse("REPLACED", "when you last looked, at ", Ref(last_seen),
                ", this would have answered ", seen->words, ", but ",
                now.has_value() ? "now it would answer " + now->words : "that is over")
      .Try(kHint);
}

}  // namespace muster::ledger

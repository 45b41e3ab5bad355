#include "ledger/write/consent.h"

#include <algorithm>

#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// The entry that began the present sealed phase, as it was first played.
int64_t BeginningOfPhase(const History& history) {
  const Log& log = history.log();
  const std::string phase = history.position()->SealedPhase();
  const int64_t number = *std::ranges::partition_point(log.timeline(), [&](int64_t active) {
    return history.PositionAfter(active)->SealedPhase() != phase;
  });
  return log.VersionsOf(number).front();
}

// A phase that is begun again after a rewind has its old name, but none of its old drafts.
bool IsBegunAgainSince(int64_t last_seen, const Question& question, const History& history) {
  return question.identity == history.position()->SealedPhase() &&
         !history.log().IsActive(history.log().row(last_seen).tip) &&
         BeginningOfPhase(history) > last_seen;
}

}  // namespace

absl::Status CheckNotReplaced(const History& history, const v1::Entry& entry, const Viewer& viewer,
                              int64_t last_seen) {
  if (last_seen < 0) {
    return Invalid("OUT_OF_RANGE", "entries are numbered from 1").Field("last_seen");
  }
  const Log& log = history.log();
  if (last_seen == 0 || (log.Has(last_seen) && log.row(last_seen).tip == log.tip())) {
    return absl::OkStatus();
  }
  const auto question_at = [&](const Position& position) {
    return position.game().QuestionOf(entry.play().command(),
                                      position.ContextFor(TimeOf(entry), entry.actor(), viewer));
  };
  // This uses the position before the request, since its sender knows what its earlier commands do.
  const std::optional<Question> now = question_at(*history.position());
  constexpr char kHint[] = "looking again, and then the same if you still mean it";
  if (!log.Has(last_seen)) {
    if (!now.has_value()) return absl::OkStatus();
    return Refuse("REPLACED", "you last saw ", Ref(last_seen), ", but the log now ends at ",
                  Ref(log.head()), ", and this would answer ", now->words)
        .Try(kHint);
  }
  const std::optional<Question> seen = question_at(*history.PositionAfter(last_seen));
  if (!seen.has_value()) return absl::OkStatus();
  if (now.has_value() && now->identity == seen->identity) {
    if (!IsBegunAgainSince(last_seen, *now, history)) return absl::OkStatus();
    return Refuse("REPLACED", "since you last looked, at ", Ref(last_seen),
                  ", play has gone back and begun ", now->words, " again, with every draft empty")
        .Try(kHint);
  }
  return Refuse("REPLACED", "when you last looked, at ", Ref(last_seen),
                ", this would have answered ", seen->words, ", but ",
                now.has_value() ? "now it would answer " + now->words : "that is over")
      .Try(kHint);
}

absl::Status CheckSameInference(const History& history, const v1::Order& command,
                                const v1::Entry& entry, const Viewer& viewer, int64_t last_seen) {
  const Log& log = history.log();
  if (!log.Has(last_seen) || log.row(last_seen).tip == log.tip()) return absl::OkStatus();
  const auto meaning_at = [&](const Position& position) {
    const auto parsed =
        position.game().Parse(command, position.ContextFor(TimeOf(entry), entry.actor(), viewer));
    return parsed.ok() ? parsed->meaning : "";
  };
  const std::string seen = meaning_at(*history.PositionAfter(last_seen));
  if (seen.empty() || seen == meaning_at(*history.position())) return absl::OkStatus();
  return Refuse("REPLACED", "when you last looked, at ", Ref(last_seen),
                ", what you left out would have meant something else")
      .Try("looking again, and then the same if you still mean it");
}

}  // namespace muster::ledger

// Reading from the store the entries that a campaign's history lacks: on first use, after a write
// whose outcome is unknown, and whenever another server has written.
#include <algorithm>
#include <future>
#include <span>
#include <vector>

#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// Consecutive entries whose hashes have been checked, and the fault that ended them, if any.
struct DecodedChunk {
  std::vector<LogEntry> entries;
  absl::Status fault;
};

DecodedChunk DecodeChunk(std::span<StoredEntry> stored, int64_t number, std::string hash) {
  DecodedChunk chunk;
  chunk.entries.reserve(stored.size());
  for (StoredEntry& one : stored) {
    absl::StatusOr<LogEntry> log_entry = Decode(std::move(one.bytes), hash);
    if (one.number != number++) {
      chunk.fault = absl::DataLossError("it is missing");
    } else if (!log_entry.ok() || log_entry->hash != one.hash) {
      chunk.fault = absl::DataLossError("its bytes do not match its hash");
    }
    if (!chunk.fault.ok()) break;
    hash = one.hash;
    chunk.entries.push_back(*std::move(log_entry));
  }
  return chunk;
}

// While one chunk is applied, another thread parses and hashes the next. A failure is that of the
// entry after the last one added.
absl::Status ReplayStored(std::vector<StoredEntry> stored, History& history) {
  static constexpr size_t kChunkEntries = 2'000;
  std::span<StoredEntry> rest(stored);
  const auto take = [&rest] {
    const std::span<StoredEntry> taken = rest.first(std::min(kChunkEntries, rest.size()));
    rest = rest.subspan(taken.size());
    return taken;
  };
  DecodedChunk chunk = DecodeChunk(take(), history.log().head() + 1, history.log().fingerprint());
  while (chunk.fault.ok() && !rest.empty()) {
    const LogEntry& last = chunk.entries.back();
    auto next = std::async(DecodeChunk, take(), last.entry.number() + 1, last.hash);
    RETURN_IF_ERROR(history.ReplayAll(std::move(chunk.entries)));
    chunk = next.get();
  }
  RETURN_IF_ERROR(history.ReplayAll(std::move(chunk.entries)));
  return chunk.fault;
}

}  // namespace

absl::Status Campaign::Load() {
  if (loaded_) {
    if (!shared_) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Tip stored, StoredTip());
    if (IsAt(stored)) return absl::OkStatus();
  }
  const std::lock_guard lock(write_mutex_);
  RETURN_IF_ERROR(CatchUp());
  loaded_ = true;
  return absl::OkStatus();
}

void Campaign::CatchUpTo(const Tip& stored) {
  if (IsAt(stored)) return;
  const std::unique_lock lock(write_mutex_, std::try_to_lock);
  if (lock.owns_lock()) CatchUp().IgnoreError();  // The next request meets the same failure.
}

absl::StatusOr<Tip> Campaign::StoredTip() const {
  auto tips = store_.ReadTips({row_.id()});
  if (!tips.ok()) return StoreFailure(tips.status());
  return (*tips)[row_.id()];
}

bool Campaign::IsAt(const Tip& tip) const {
  const auto lock = history_lock_.ForReading();
  return tip == Tip{history_.log().head(), history_.log().fingerprint(), drafts_revision_};
}

absl::Status Campaign::CatchUp() {
  if (shared_) {
    RETURN_IF_ERROR(diverged_);
    ASSIGN_OR_RETURN(const Tip stored, StoredTip());
    if (IsAt(stored)) return absl::OkStatus();
    const Log& log = history_.log();
    const bool lost = stored.number < log.head() || stored.drafts_revision < drafts_revision_ ||
                      (stored.number == log.head() && stored.hash != log.fingerprint());
    if (loaded_ && lost) return MarkDiverged();
    return ReadThrough(stored.number);
  }
  if (!behind_) return absl::OkStatus();
  const absl::StatusOr<int64_t> head = store_.ReadHead(row_.id());
  return head.ok() ? ReadThrough(*head) : StoreFailure(head.status());
}

// Members have been shown entries that the store no longer has. To go on would rewrite history.
absl::Status Campaign::MarkDiverged() {
  {
    const auto lock = history_lock_.ForWriting();
    diverged_ =
        Refusal(absl::StatusCode::kDataLoss, "DAMAGED",
                absl::StrCat("the database has lost or changed entries of ", row_.id(),
                             ", which this server knew as far as ", Ref(history_.log().head())))
            .Try(
                "restarting musterd: on the database that has them, or on this one to accept the "
                "loss");
  }
  notifier_->NotifyAll();
  return diverged_;
}

absl::Status Campaign::ReadThrough(int64_t head) {
  const Log& log = history_.log();
  std::vector<StoredEntry> missed;
  const absl::Status read = store_.ReadEntries(row_.id(), log.head(), [&](StoredEntry stored) {
    missed.push_back(std::move(stored));
    return absl::OkStatus();
  });
  if (absl::IsDataLoss(read)) return CannotLoad(log.head() + std::ssize(missed) + 1, read);
  if (!read.ok()) return StoreFailure(read);
  if (shared_ && loaded_ && !missed.empty()) {
    const absl::StatusOr<LogEntry> next = Decode(missed[0].bytes, log.fingerprint());
    if (next.ok() && next->hash != missed[0].hash) return MarkDiverged();
  }

  {
    const auto lock = history_lock_.ForWriting();
    if (const absl::Status replayed = ReplayStored(std::move(missed), history_); !replayed.ok()) {
      return CannotLoad(log.head() + 1, replayed);
    }
  }
  // Another server may have written since the head was read.
  if (log.head() < head || (log.head() > head && !shared_) || log.head() == 0) {
    return CannotLoad(std::min(log.head(), head) + 1,
                      absl::DataLossError("the log and its head disagree from there on"));
  }
  RETURN_IF_ERROR(ReadSeatDrafts());
  behind_ = false;
  notifier_->NotifyIfMoved(log.head(), drafts_revision_);
  return absl::OkStatus();
}

// They may be newer than the log that was just read. A write that is planned on the two then fails.
absl::Status Campaign::ReadSeatDrafts() {
  const absl::StatusOr<StoredDrafts> stored = store_.ReadDrafts(row_.id());
  if (!stored.ok()) return StoreFailure(stored.status());
  if (stored->revision == drafts_revision_) return absl::OkStatus();
  absl::StatusOr<SeatDrafts> parsed = SeatDrafts::Parse(stored->bytes);
  if (!parsed.ok()) return StoreFailure(parsed.status());
  const auto lock = history_lock_.ForWriting();
  seat_drafts_ = std::make_shared<const SeatDrafts>(*std::move(parsed));
  drafts_revision_ = stored->revision;
  return absl::OkStatus();
}

absl::Status Campaign::CannotLoad(int64_t number, const absl::Status& cause) const {
  return Refusal(absl::StatusCode::kDataLoss, "CANNOT_LOAD",
                 absl::StrCat("the campaign ", row_.id(), " cannot be loaded, because of entry ",
                              Ref(number), ": ", cause.message()))
      .Try("the release that wrote it, if that is newer; otherwise ", kRepairHint);
}

}  // namespace muster::ledger

// Reading from the store the entries that a campaign's history lacks: on first use, after a write
// whose outcome is unknown, and whenever another server has written.
#include <algorithm>
#include <future>
#include <span>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/campaigns/chain_reader.h"
#include "ledger/log/replayer.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// A snapshot that could be read. It is yet to be checked against the chain.
struct FoundSnapshot {
  bool exists = false;
  std::unique_ptr<History> history;
  std::string fingerprint;

  bool IsPrefixOf(const std::vector<ChainedEntry>& entries) const {
    const int64_t head = history == nullptr ? 0 : history->log().head();
    return head > 0 && head <= std::ssize(entries) && entries[head - 1].hash() == fingerprint;
  }
};

FoundSnapshot FindSnapshot(SnapshotStore* snapshots, const Rulebook* rulebook,
                           const std::string& campaign) {
  const std::optional<std::string> bytes = snapshots ? snapshots->Read(campaign) : std::nullopt;
  FoundSnapshot found{.exists = bytes.has_value()};
  if (bytes.has_value())
    found.history = History::FromSnapshot(*rulebook, *bytes, found.fingerprint);
  return found;
}

}  // namespace

absl::Status Campaign::Load(Freshness freshness) {
  if (loaded_) {
    if (!shared_ || freshness == Freshness::kAsLoaded) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Tip stored, StoredTip());
    if (IsAt(stored)) return absl::OkStatus();
  }
  const std::lock_guard lock(write_mutex_);
  RETURN_IF_ERROR(CatchUp());
  loaded_ = true;
  return absl::OkStatus();
}

void Campaign::CatchUpTo(const Tip& stored) {
  if (!loaded_ || IsAt(stored)) return;
  const std::unique_lock lock(write_mutex_, std::try_to_lock);
  if (!lock.owns_lock()) return;
  PublishSettled();
  // The next request meets the same failure.
  if (pipeline_.writes().empty()) CatchUp().IgnoreError();
}

absl::StatusOr<Tip> Campaign::StoredTip() const {
  auto tips = store_.ReadTips({row_.id()});
  if (!tips.ok()) return StoreFailure(tips.status());
  return (*tips)[row_.id()];
}

bool Campaign::IsAt(const Tip& tip) const {
  const auto lock = history_lock_.ForReading();
  return tip == Tip{history_->log().head(), history_->log().fingerprint(), drafts_revision_};
}

absl::Status Campaign::CatchUp() {
  pipeline_.AwaitAll();
  PublishSettled();
  RETURN_IF_ERROR(unusable_);
  if (shared_) {
    ASSIGN_OR_RETURN(const Tip stored, StoredTip());
    if (loaded_ && IsAt(stored)) {
      behind_ = false;
      return absl::OkStatus();
    }
    const Log& log = history_->log();
    const bool lost = stored.number < log.head() || stored.drafts_revision < drafts_revision_ ||
                      (stored.number == log.head() && stored.hash != log.fingerprint());
    return loaded_ && lost ? MarkLost() : ReadThrough(stored.number);
  }
  if (!behind_) return absl::OkStatus();
  const absl::StatusOr<int64_t> head = store_.ReadHead(row_.id());
  if (loaded_ && absl::IsNotFound(head.status())) return MarkLost();
  return head.ok() ? ReadThrough(*head) : StoreFailure(head.status());
}

// Members have been shown entries that the store no longer has. To go on would rewrite history.
absl::Status Campaign::MarkLost() {
  const absl::StatusOr<store::v1::CampaignRow> row = store_.ReadCampaign(row_.id());
  if (absl::IsUnavailable(row.status())) return StoreFailure(row.status());
  if (row.ok() && IsDeleted(*row)) return MarkUnusable(CampaignDeleted(row_.id()));
  return MarkUnusable(
      Refusal(absl::StatusCode::kDataLoss, "DAMAGED",
              absl::StrCat("the database has lost or changed entries of ", row_.id(),
                           ", which this server knew as far as ", Ref(history_->log().head())))
          .TryTyping(
              "restarting musterd: on the database that has them, or on this one to accept the "
              "loss"));
}

absl::Status Campaign::MarkUnusable(absl::Status why) {
  {
    const auto lock = history_lock_.ForWriting();
    unusable_ = std::move(why);
  }
  notifier_->NotifyAll();
  const std::lock_guard after_any_save(snapshot_mutex_);
  if (options_.snapshots != nullptr) options_.snapshots->Remove(row_.id());
  return unusable_;
}

absl::Status Campaign::ReadThrough(int64_t head) {
  RETURN_IF_ERROR(history_->log().head() == 0 ? ReadWhole(head) : ReadMissed());
  const Log& log = history_->log();
  // Another server may have written since the head was read.
  if (log.head() < head || (log.head() > head && !shared_) || log.head() == 0) {
    return CannotLoad(std::min(log.head(), head) + 1,
                      absl::DataLossError("the log and its head disagree from there on"));
  }
  RETURN_IF_ERROR(ReadSeatDrafts());
  behind_ = false;
  NoteChange();
  return absl::OkStatus();
}

// The whole chain is hashed even if there is a snapshot, so a changed entry is always refused.
absl::Status Campaign::ReadWhole(int64_t head) {
  constexpr int64_t kEntriesWorthAThread = 2'000;
  auto finding =
      std::async(head < kEntriesWorthAThread ? std::launch::deferred : std::launch::async,
                 FindSnapshot, options_.snapshots, &rulebook_, row_.id());
  const absl::Cleanup settle_up = [this] { memory_bytes_ = history_->memory_bytes(); };
  absl::Status no_room;
  const ReadChain chain = ReadChainAfter(store_, row_.id(), 0, ChainStart(), [&](size_t bytes) {
    memory_bytes_ = bytes + bytes / 2;
    return no_room = owner_.MakeRoomFor(*this);
  });
  RETURN_IF_ERROR(no_room);
  if (absl::IsDataLoss(chain.fault)) return CannotLoad(std::ssize(chain.entries) + 1, chain.fault);
  if (!chain.fault.ok()) return StoreFailure(chain.fault);

  FoundSnapshot snapshot = finding.get();
  std::unique_ptr<History> history = std::make_unique<History>(rulebook_);
  if (snapshot.IsPrefixOf(chain.entries)) {
    history = std::move(snapshot.history);
    history->SetEntries({chain.entries.begin(), chain.entries.begin() + history->log().head()});
    snapshot_log_bytes_ = history->log().bytes();
  } else if (snapshot.exists) {
    options_.snapshots->Remove(row_.id());
  }
  const absl::Status replayed =
      Replayer(*history).ReplayAll(std::span(chain.entries).subspan(history->log().head()));
  if (!replayed.ok()) return CannotLoad(history->log().head() + 1, replayed);
  const auto lock = history_lock_.ForWriting();
  history_ = std::move(history);
  return absl::OkStatus();
}

absl::Status Campaign::ReadMissed() {
  const Log& log = history_->log();
  const ReadChain chain = ReadChainAfter(store_, row_.id(), log.head(), log.fingerprint(),
                                         [](size_t) { return absl::OkStatus(); });
  if (shared_ && loaded_ && chain.entries.empty() && chain.hash_differs) return MarkLost();
  if (absl::IsDataLoss(chain.fault)) {
    return CannotLoad(log.head() + std::ssize(chain.entries) + 1, chain.fault);
  }
  if (!chain.fault.ok()) return StoreFailure(chain.fault);
  const auto lock = history_lock_.ForWriting();
  const absl::Status replayed = Replayer(*history_).ReplayAll(chain.entries);
  return replayed.ok() ? replayed : CannotLoad(log.head() + 1, replayed);
}

// They may be newer than the log that was just read. A write that is planned on the two then fails.
absl::Status Campaign::ReadSeatDrafts() {
  const absl::StatusOr<StoredDocument> stored = store_.ReadDrafts(row_.id());
  if (!stored.ok()) return StoreFailure(stored.status());
  if (stored->revision == drafts_revision_) return absl::OkStatus();
  absl::StatusOr<SeatDrafts> parsed = SeatDrafts::Parse(stored->bytes);
  if (!parsed.ok()) return StoreFailure(parsed.status());
  const auto lock = history_lock_.ForWriting();
  seat_drafts_ = std::make_shared<const SeatDrafts>(*std::move(parsed));
  drafts_revision_ = stored->revision;
  return absl::OkStatus();
}

void Campaign::NoteChange() {
  constexpr size_t kGrowthWorthRoom = size_t{256} << 10;
  // A load replays at most this share of a long log.
  constexpr size_t kSnapshotsInALog = 16;
  const Log& log = history_->log();
  notifier_->NotifyIfMoved(log.head(), drafts_revision_);

  memory_bytes_ = history_->memory_bytes();
  if (memory_bytes_ > room_made_for_) {
    room_made_for_ = memory_bytes_ + kGrowthWorthRoom;
    owner_.MakeRoomFor(*this).IgnoreError();  // It is loaded already.
  }
  const size_t unsaved = log.bytes() - snapshot_log_bytes_;
  if (options_.snapshots != nullptr &&
      unsaved > std::max(options_.snapshot_bytes, log.bytes() / kSnapshotsInALog) &&
      !snapshot_is_due_.exchange(true)) {
    owner_.SnapshotIsDue(weak_from_this());
  }
}

absl::Status Campaign::CannotLoad(int64_t number, const absl::Status& cause) const {
  return Refusal(absl::StatusCode::kDataLoss, "CANNOT_LOAD",
                 absl::StrCat("the campaign ", row_.id(), " cannot be loaded, because of entry ",
                              Ref(number), ": ", cause.message()))
      .TryTyping("the release that wrote it, if that is newer; otherwise ", kRepairHint);
}

}  // namespace muster::ledger

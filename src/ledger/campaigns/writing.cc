// The methods of Campaign that write: one request at a time, or through the pipeline.
#include <algorithm>
#include <utility>

#include "base/status.h"
#include "ledger/access/bots.h"
#include "ledger/access/quotas.h"
#include "ledger/campaigns/campaign.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// How often a write is planned again. Each try that fails means that another write has succeeded,
// so the campaign as a whole never stalls.
constexpr int kMostRaces = 100;
// Beyond this, a write waits for those before it. A slow disk would otherwise fill the memory.
constexpr size_t kMostPipelinedBytes = size_t{1} << 20;

absl::Status LostEveryRace() {
  return Refusal(absl::StatusCode::kUnavailable, "STORE_FAILED",
                 "others kept writing to the campaign first, and nothing was written")
      .TryTyping("again with the same request id");
}

// Checked on the outcome, since a rewind or an amendment can undo a setting too.
absl::Status CheckStillPlaying(const Transaction& transaction) {
  const auto playing = [](const Position& position) {
    return position.settings().referee() == v1::REFEREEING_PLAYING;
  };
  if (!playing(*transaction.history().position()) || playing(transaction.position())) {
    return absl::OkStatus();
  }
  return RequireSeesEverything(transaction.caller(), "make the referee neutral");
}

// Whether a write changes only what a WriteBase holds. Files and disputes are counted elsewhere.
bool IsOnlyPlay(const PreparedWrite& prepared) {
  return std::ranges::all_of(prepared.result.entries, [](const auto& written) {
    const v1::Entry& entry = written->entry;
    return entry.attachments().empty() && (entry.has_play() || entry.record().has_seeded());
  });
}

}  // namespace

absl::Status CheckHead(std::optional<int64_t> expected, int64_t head) {
  if (expected.value_or(head) == head) return absl::OkStatus();
  return Refusal(absl::StatusCode::kAborted, "HEAD_MOVED",
                 absl::StrCat("the last entry is now ", Ref(head), ", not ", Ref(*expected),
                              ", so the outcome might differ"))
      .Try("looking at the latest entries, and then the same again");
}

std::unique_lock<std::mutex> Campaign::LockForWrite(bool urgent) {
  if (!urgent) {
    for (int waiting = urgent_writes_; waiting > 0; waiting = urgent_writes_) {
      urgent_writes_.wait(waiting);
    }
    return std::unique_lock(write_mutex_);
  }
  ++urgent_writes_;
  std::unique_lock lock(write_mutex_);
  --urgent_writes_;
  urgent_writes_.notify_all();
  return lock;
}

absl::StatusOr<WriteResult> Campaign::Write(const std::string& member,
                                            const WriteOptions& write_options, Plan plan) {
  const auto is_referee = [&] {
    const absl::StatusOr<ReadHandle> handle = Read(member);
    return handle.ok() && handle->caller.is_referee();
  };
  const bool urgent = write_options.urgent && is_referee();
  const int64_t failed_before = failed_appends_;
  std::unique_lock lock = LockForWrite(urgent);
  for (int race = 0; race < kMostRaces; ++race) {
    // Otherwise each queued write would in turn wait for an unresponsive database to time out.
    if (shared_ && failed_appends_ != failed_before) return append_failure_;
    ASSIGN_OR_RETURN(std::optional<WriteResult> result, Attempt(member, write_options, plan));
    if (result.has_value()) return *std::move(result);
    if (urgent || urgent_writes_ == 0) continue;
    lock.unlock();
    lock = LockForWrite(/*urgent=*/false);
  }
  return LostEveryRace();
}

absl::StatusOr<std::optional<WriteResult>> Campaign::Attempt(const std::string& member,
                                                             const WriteOptions& write_options,
                                                             Plan plan) {
  RETURN_IF_ERROR(CatchUp());
  ASSIGN_OR_RETURN(Caller caller, Admit(member, write_options));
  const std::string& id = write_options.request.id();
  if (auto retry = FindCompleted(*history_, *seat_drafts_, caller, id);
      retry.has_value() && !write_options.validate_only) {
    if (retry->digest != write_options.request.digest()) return RequestIdReused(id);
    return std::move(retry->result);
  }
  ASSIGN_OR_RETURN(WriteBase base, BaseOfNextWrite());
  ASSIGN_OR_RETURN(std::optional<PreparedWrite> prepared,
                   Prepare(std::move(caller), std::move(base), write_options, plan));
  if (!prepared.has_value()) return std::nullopt;
  if (!write_options.validate_only && prepared->writes_anything()) {
    ASSIGN_OR_RETURN(const bool written, Commit(*prepared));
    if (!written) return std::nullopt;
  }
  return std::move(prepared->result);
}

absl::StatusOr<Caller> Campaign::Admit(const std::string& member,
                                       const WriteOptions& write_options) const {
  ASSIGN_OR_RETURN(Caller caller, Identify(*history_, member, write_options.preconditions.access));
  if (!write_options.preconditions.referee_to.empty()) {
    RETURN_IF_ERROR(RequireReferee(caller, write_options.preconditions.referee_to));
  }
  RETURN_IF_ERROR(CheckRequestId(write_options.request.id()));
  if (write_options.for_member.empty()) return caller;
  return ActingFor(*history_, caller, write_options.for_member);
}

absl::StatusOr<WriteBase> Campaign::BaseOfNextWrite() {
  if (const WritePipeline::Writes& ahead = pipeline_.writes(); !ahead.empty()) {
    WriteBase base = ahead.back()->prepared.next;
    base.labels.clear();
    for (const auto& write : ahead) {
      std::ranges::copy(write->prepared.next.labels, std::back_inserter(base.labels));
    }
    return base;
  }
  const std::vector<int64_t>& seedings = history_->records().seedings();
  if (seedings.empty()) return StoreFailure(absl::DataLossError("the campaign has no dice seeds"));
  if (seedings.back() != seeds_.seeded_at) {
    const v1::Seeded seeded = history_->log().SeededAt(seedings.back());
    Seeds seeds{seedings.back()};
    ASSIGN_OR_RETURN(seeds.for_public_rolls, ReadBlob(BlobKind::kSeed, seeded.public_seed_hash()));
    ASSIGN_OR_RETURN(seeds.for_private_rolls,
                     ReadBlob(BlobKind::kSeed, seeded.private_seed_hash()));
    seeds_ = std::move(seeds);
  }
  return WriteBase::EndOf(*history_, seeds_, seat_drafts_);
}

absl::StatusOr<std::optional<PreparedWrite>> Campaign::Prepare(Caller caller, WriteBase base,
                                                               const WriteOptions& write_options,
                                                               Plan plan) {
  const Preconditions& preconditions = write_options.preconditions;
  if (preconditions.open) RETURN_IF_ERROR(RequireOpen(history_->records()));
  RETURN_IF_ERROR(CheckHead(write_options.expected_head, base.head));
  if (preconditions.quota)
    RETURN_IF_ERROR(CheckLogQuota(*history_, pipeline_.bytes(), row_, caller, options_));

  bool gave_way = false;
  const auto check_interruption = [&] {
    gave_way = urgent_writes_ > 0;
    return gave_way ? absl::CancelledError() : CheckNotStopped(write_options.stop);
  };
  const auto check_files = [&](int64_t bytes) {
    return CheckFileQuota(*history_, row_, caller, bytes);
  };
  Transaction transaction(*history_, options_, caller, std::move(base),
                          {.preview = write_options.validate_only,
                           .describe = write_options.describe,
                           .check_file_quota = std::ref(check_files),
                           .check_interruption = std::ref(check_interruption)});
  const absl::Status planned = plan(transaction);
  if (gave_way) return std::nullopt;
  RETURN_IF_ERROR(planned);
  RETURN_IF_ERROR(CheckStillPlaying(transaction));
  transaction.RotateSeedsIfTurnEnded();
  ASSIGN_OR_RETURN(PreparedWrite prepared, transaction.Finish(write_options.request));
  return prepared;
}

absl::StatusOr<bool> Campaign::Commit(PreparedWrite& prepared) {
  muster::Write& write = prepared.write;
  write.campaign = row_.id();
  write.drafts_revision = drafts_revision_;
  if (prepared.changes_drafts) write.drafts = prepared.next.seat_drafts->Serialize();
  if (shared_) write.follows = prepared.result.fingerprint;
  if (const absl::Status appended = store_.Append(write); !appended.ok()) {
    if (shared_ && absl::IsAborted(appended)) return false;
    return NoteFailedAppend(appended);
  }
  {
    const auto lock = history_lock_.ForWriting();
    Publish(prepared, drafts_revision_ + (prepared.changes_drafts ? 1 : 0));
  }
  NoteChange();
  return true;
}

absl::Status Campaign::NoteFailedAppend(const absl::Status& failure) {
  behind_ = true;  // It may have been written all the same.
  append_failure_ = StoreFailure(failure);
  ++failed_appends_;
  return append_failure_;
}

void Campaign::Publish(const PreparedWrite& prepared, int64_t drafts_revision) {
  const bool watched = notifier_->HasSubscribers();
  for (size_t i = 0; i < prepared.positions.size(); ++i) {
    const std::shared_ptr<const LogEntry>& written = prepared.result.entries[i];
    history_->Add(written->Chained(), written->entry, prepared.positions[i]);
    if (watched && !written->descriptions.empty()) history_->KeepDescribed(written);
  }
  seeds_ = prepared.next.seeds;
  seat_drafts_ = prepared.next.seat_drafts;
  drafts_revision_ = drafts_revision;
}

bool Campaign::MayJoinPipeline(const std::string& member, const WriteOptions& write_options,
                               Sequence sequence) const {
  const PipelinedWrite* after = sequence.after;
  if (behind_ || !unusable_.ok() || write_options.validate_only ||
      (after != nullptr && after->settled && !after->outcome.ok())) {
    return false;
  }
  const std::string& id = write_options.request.id();
  const WritePipeline::Writes& ahead = pipeline_.writes();
  if (ahead.empty()) return true;
  if (pipeline_.bytes() >= kMostPipelinedBytes) return false;
  const auto is_same_request = [&](const auto& write) {
    return !id.empty() && write->request_id == id && write->member == member;
  };
  // An unsealing ends with its turn, and the first turn asks the log whether anything was rolled.
  return !sequence.reads_history && IsOnlyPlay(ahead.back()->prepared) &&
         !history_->records().IsUnsealed(member) &&
         ahead.back()->prepared.next.position->ledger_state().turn > 0 &&
         std::ranges::none_of(ahead, is_same_request);
}

std::shared_ptr<PipelinedWrite> Campaign::StartWrite(const std::string& member,
                                                     const WriteOptions& write_options, Plan plan,
                                                     Sequence sequence,
                                                     std::function<void()> wake) {
  const std::unique_lock lock = LockForWrite(/*urgent=*/false);
  PublishSettled();
  if (!MayJoinPipeline(member, write_options, sequence)) return nullptr;
  const std::string& id = write_options.request.id();
  absl::StatusOr<Caller> caller = Admit(member, write_options);
  absl::StatusOr<WriteBase> base = BaseOfNextWrite();
  if (!caller.ok() || !base.ok() || history_->FindRequest(member, id) != 0 ||
      base->seat_drafts->FindRequest(member, id) != nullptr) {
    return nullptr;
  }
  // A refusal is not given from here, since what it saw may not be durable, or not be the latest.
  auto prepared =
      Prepare(*std::move(caller), *std::move(base), write_options, plan).value_or(std::nullopt);
  if (!prepared.has_value() || !prepared->writes_anything()) return nullptr;
  auto write = std::make_shared<PipelinedWrite>(*std::move(prepared), member, id, std::move(wake));
  pipeline_.Push(write, drafts_revision_);
  return write;
}

absl::Status Campaign::FinishWrite(PipelinedWrite& write) {
  write.settled.wait(false);
  if (!write.published) {
    const std::lock_guard lock(write_mutex_);
    PublishSettled();
  }
  const absl::Status& outcome = write.outcome;
  return outcome.ok() || (shared_ && absl::IsAborted(outcome)) ? outcome : StoreFailure(outcome);
}

void Campaign::PublishSettled() {
  if (pipeline_.writes().empty() || !pipeline_.writes().front()->settled) return;
  const WritePipeline::Writes settled = pipeline_.TakeSettled();
  {
    const auto lock = history_lock_.ForWriting();
    for (const auto& write : settled) {
      if (write->outcome.ok()) {
        Publish(write->prepared, write->drafts_revision);
      } else if (shared_ && absl::IsAborted(write->outcome)) {
        behind_ = true;
      } else {
        NoteFailedAppend(write->outcome).IgnoreError();
      }
      write->published = true;
    }
  }
  NoteChange();
}

absl::Status Campaign::Delete(store::v1::CampaignRow& remains,
                              absl::FunctionRef<absl::Status(const History&)> check) {
  const std::unique_lock lock = LockForWrite(/*urgent=*/true);
  for (int race = 0; race < kMostRaces; ++race) {
    RETURN_IF_ERROR(CatchUp());
    RETURN_IF_ERROR(check(*history_));
    remains.set_deleted_entries(history_->log().head());
    const absl::Status appended = store_.Append(
        {.campaign = row_.id(), .create = remains, .follows = history_->log().fingerprint()});
    if (shared_ && absl::IsAborted(appended)) continue;
    if (!appended.ok()) return NoteFailedAppend(appended);
    MarkUnusable(CampaignDeleted(row_.id())).IgnoreError();
    return absl::OkStatus();
  }
  return LostEveryRace();
}

}  // namespace muster::ledger

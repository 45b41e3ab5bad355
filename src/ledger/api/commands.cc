// Giving commands: at once, or begun now and finished when they are on disk.
#include <algorithm>
#include <utility>

#include "base/status.h"
#include "ledger/access/bots.h"
#include "ledger/access/filter.h"
#include "ledger/access/membership.h"
#include "ledger/campaigns/campaign.h"
#include "ledger/write/submit.h"
#include "muster/ledger.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster {
namespace ledger {
namespace {

absl::StatusOr<SubmitResult> PlanSubmission(const v1::Submission& submission, DiceSource::Use use,
                                            Transaction& transaction) {
  ASSIGN_OR_RETURN(v1::Entry entry,
                   transaction.NewEntry(submission.note(), "the note", submission.files()));
  DiceSource dice_source(transaction, use);
  if (submission.typed_dice() || !submission.dice().empty()) {
    ASSIGN_OR_RETURN(dice_source, DiceSource::Typed(transaction, use, submission.dice()));
  }
  return SubmitCommand(submission.order(), EntryPoint::kPlay, std::move(entry), dice_source,
                       transaction, submission.last_seen());
}

absl::Status CheckRoomForMore(const Transaction& transaction, int given) {
  RETURN_IF_ERROR(transaction.CheckInterruption());
  if (!transaction.IsFull()) return absl::OkStatus();
  return Refuse("WRITE_TOO_LARGE", "the batch's first ", Count(given, "command"),
                " come to more than ", InBinaryUnits(transaction.most_bytes()), " of entries")
      .Try("smaller batches");
}

absl::Status PlanBatch(const v1::SubmitRequest& request, Transaction& transaction,
                       SubmitResult& submitted) {
  submitted = {};
  const int count = request.submissions_size();
  if (count == 0) return Invalid("NO_COMMAND", "no command was given").TryTyping("muster actions");
  if (count > limits::kBatchCommands) {
    return Invalid("TOO_LONG", "a batch holds at most ", Count(limits::kBatchCommands, "command"));
  }
  const Caller& caller = transaction.caller();
  const bool hide_causes = HasSecretsFromBot(caller, transaction.position(),
                                             transaction.seat_drafts(), transaction.now());
  // Neither a preview nor the place of a refusal in a batch may test a guess without a trace.
  if (hide_causes && request.validate_only()) {
    return Forbid("PREVIEW_IN_SECRET", "a bot gets no preview for a member who has secrets")
        .Try("the command itself");
  }
  for (int i = 0; i < count && !submitted.stopped; ++i) {
    if (i > 0) RETURN_IF_ERROR(CheckRoomForMore(transaction, i));
    const DiceSource::Use use =
        i + 1 == count ? DiceSource::Use::kLastCommand : DiceSource::Use::kEarlierCommand;
    absl::StatusOr<SubmitResult> given = PlanSubmission(request.submissions(i), use, transaction);
    if (!given.ok() && hide_causes) return WithoutCause(caller, given.status());
    if (!given.ok()) {
      return Refusal(given.status()).Prefix(count > 1 ? absl::StrCat("command ", i + 1, ": ") : "");
    }
    submitted = *std::move(given);
  }
  return absl::OkStatus();
}

WriteOptions WriteOptionsToSubmit(const v1::SubmitRequest& request, std::stop_token stop) {
  WriteOptions write_options = WriteOptionsOf(request);
  write_options.describe = request.reply() != v1::REPLY_HEAD_ONLY;
  write_options.for_member = request.for_member();
  write_options.stop = std::move(stop);
  return write_options;
}

v1::SubmitResponse ReplyTo(const v1::SubmitRequest& request, const WriteResult& result,
                           const SubmitResult& submitted) {
  v1::SubmitResponse response;
  response.set_stopped(submitted.stopped);
  if (submitted.next_roll.has_value() && result.viewer.Sees(submitted.next_roll->audience())) {
    *response.mutable_next_roll() = *submitted.next_roll;
  }
  if (request.reply() == v1::REPLY_HEAD_ONLY) {
    *response.mutable_head() = result.End();
    return response;
  }
  *response.mutable_entries() = result.Shown();
  response.mutable_entries()->MergeFrom(result.drafted);
  if (!submitted.stopped) {
    const absl::Time time = TimeOf(response.entries().rbegin()->time());
    *response.mutable_waiting() = ShowWaiting(*result.after, time, result.viewer);
  }
  return response;
}

absl::StatusOr<v1::SubmitResponse> SubmitAndWait(Campaign& campaign, const std::string& member,
                                                 const v1::SubmitRequest& request,
                                                 const WriteOptions& write_options) {
  SubmitResult submitted;
  const auto plan = [&](Transaction& transaction) {
    return PlanBatch(request, transaction, submitted);
  };
  ASSIGN_OR_RETURN(const WriteResult result, campaign.Write(member, write_options, plan));
  return ReplyTo(request, result, submitted);
}

class BegunSubmit final : public PendingSubmit {
 public:
  BegunSubmit(Membership membership, v1::SubmitRequest request, std::stop_token stop)
      : campaign_(std::move(membership.campaign)),
        member_(std::move(membership.member)),
        request_(std::move(request)),
        write_options_(WriteOptionsToSubmit(request_, std::move(stop))) {}

  // Watchers must hear of a write even if its caller does not.
  ~BegunSubmit() override {
    if (write_ != nullptr) campaign_->FinishWrite(*write_).IgnoreError();
  }

  // Leaves it deferred if it cannot be decided yet.
  void Start(const BegunSubmit* after, std::function<void()> wake) {
    if (after != nullptr && (after->write_ == nullptr || after->campaign_ != campaign_)) return;
    SubmitResult submitted;
    const auto plan = [&](Transaction& transaction) {
      return PlanBatch(request_, transaction, submitted);
    };
    const Campaign::Sequence sequence{
        .after = after == nullptr ? nullptr : after->write_.get(),
        .reads_history = std::ranges::any_of(request_.submissions(), &v1::Submission::last_seen)};
    write_ = campaign_->StartWrite(member_, write_options_, plan, sequence, std::move(wake));
    if (write_ != nullptr) reply_ = ReplyTo(request_, write_->prepared.result, submitted);
  }

  Stage stage() const override {
    if (write_ == nullptr) return Stage::kDeferred;
    if (!write_->settled) return Stage::kWriting;
    return write_->outcome.ok() ? Stage::kWritten : Stage::kDeferred;
  }

  absl::StatusOr<v1::SubmitResponse> Finish() override {
    if (const std::shared_ptr<PipelinedWrite> write = std::move(write_)) {
      absl::Status written = campaign_->FinishWrite(*write);
      if (written.ok()) return std::move(reply_);
      if (!absl::IsAborted(written)) return written;
    }
    return SubmitAndWait(*campaign_, member_, request_, write_options_);
  }

 private:
  const std::shared_ptr<Campaign> campaign_;
  const std::string member_;
  const v1::SubmitRequest request_;
  const WriteOptions write_options_;
  std::shared_ptr<PipelinedWrite> write_;  // Null if it is deferred.
  v1::SubmitResponse reply_;               // Held until `write_` is durable.
};

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::SubmitResponse> Session::Submit(const v1::SubmitRequest& request) const {
  return ledger::SubmitAndWait(*campaign_, member_, request,
                               ledger::WriteOptionsToSubmit(request, stop_));
}

absl::StatusOr<std::unique_ptr<PendingSubmit>> Ledger::StartSubmit(const std::string& token,
                                                                   v1::SubmitRequest request,
                                                                   SubmitOptions options) const {
  // A shared store refuses a write that was decided on an old state, so it need not be asked first.
  ASSIGN_OR_RETURN(
      ledger::Membership membership,
      ledger::FindMembershipIn(*core_, token, request.campaign(), ledger::Freshness::kAsLoaded));
  auto submit = std::make_unique<ledger::BegunSubmit>(std::move(membership), std::move(request),
                                                      std::move(options.stop));
  if (options.wake) {
    submit->Start(static_cast<const ledger::BegunSubmit*>(options.after), std::move(options.wake));
  }
  return submit;
}

}  // namespace muster

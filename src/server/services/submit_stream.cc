// SubmitStream: it decides each request while the earlier ones are still going to disk.
#include <algorithm>
#include <array>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "base/status.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "server/calls/serial_task.h"
#include "server/calls/status.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"
#include "server/limits/traffic_limits.h"
#include "server/services/routes.h"

namespace muster::server {
namespace {

// Whether the request has certainly changed nothing, and a later one may still succeed.
bool IsRefusal(const absl::Status& status) {
  using enum absl::StatusCode;
  constexpr std::array kRefusals = {kInvalidArgument,    kNotFound,         kAlreadyExists,
                                    kPermissionDenied,   kAborted,          kOutOfRange,
                                    kFailedPrecondition, kResourceExhausted};
  return std::ranges::count(kRefusals, status.code()) > 0;
}

// A request passes from `inbox_` through `begun_` to `outbox_`. Reads and writes follow each other
// on gRPC's thread, and all that may block is done by `Advance`.
class SubmitStream final : public SerialTask {
 public:
  SubmitStream(const ServiceContext& context, std::shared_ptr<Call> call)
      : SerialTask(context.scheduler, call->client()), context_(context), call_(std::move(call)) {}

  void Start() {
    call_->SendHeaders();  // A first reply that waits for the next would wait for these for ever.
    const auto schedule = [weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->Schedule();
    };
    on_stop_.emplace(call_->stop(), schedule);
    on_stopping_.emplace(context_.stopping, schedule);
    Schedule();
  }

 private:
  using Stage = PendingSubmit::Stage;
  using OnStop = std::optional<std::stop_callback<std::function<void()>>>;

  std::shared_ptr<SubmitStream> Self() {
    return std::static_pointer_cast<SubmitStream>(shared_from_this());
  }

  size_t MemoryNeeded() override { return next_memory_bytes_; }

  void Advance(size_t memory_bytes) override {
    absl::Status outcome = CatchExceptions([&] { return Work(memory_bytes); });
    if (!outcome.ok()) begun_.clear();
    const std::lock_guard lock(mutex_);
    failure_.Update(outcome);
    idle_ = begun_.empty();
    Pump();
  }

  absl::Status Work(size_t memory_bytes) {
    if (call_->stop().stop_requested()) return CallerHasGone();
    if (const std::lock_guard lock(mutex_); !failure_.ok()) return failure_;
    RETURN_IF_ERROR(AnswerFinished());
    if (context_.stopping.stop_requested()) {
      if (begun_.empty())
        return ServerIsStopping().Try("the unanswered requests again, with the same ids");
      return absl::OkStatus();
    }
    for (int taken = 0; taken < limits::kStreamWindow; ++taken) {
      std::optional<Incoming> incoming = TakeRequest(memory_bytes);
      if (!incoming.has_value()) break;
      begun_.push_back(Begin(*incoming));
      if (!IsWriting(begun_.front())) RETURN_IF_ERROR(AnswerFinished());
    }
    return absl::OkStatus();
  }

  using Begun = absl::StatusOr<std::unique_ptr<PendingSubmit>>;

  static bool IsWriting(const Begun& begun) {
    return begun.ok() && (*begun)->stage() == Stage::kWriting;
  }

  // Nothing if there is none, or it must wait.
  std::optional<Incoming> TakeRequest(size_t memory_bytes) {
    // What cannot be decided ahead is finished before another is begun, so that the pipeline
    // refills.
    if (!begun_.empty() && (!begun_.back().ok() || (*begun_.back())->stage() == Stage::kDeferred)) {
      return std::nullopt;
    }
    const std::lock_guard lock(mutex_);
    // A caller who reads no replies could otherwise fill the server's memory.
    if (inbox_.empty() || pausing_ || outbox_bytes_ > limits::kPageBytes) return std::nullopt;
    next_memory_bytes_ = MemoryForRequest(inbox_.front().size);
    if (next_memory_bytes_ > memory_bytes) {
      Schedule();
      return std::nullopt;
    }
    if (!context_.token_limits.rate.Admit(call_->token()).ok()) {
      Pause();
      return std::nullopt;
    }
    next_memory_bytes_ = 0;
    idle_ = false;
    Incoming incoming = std::move(inbox_.front());
    inbox_.pop_front();
    inbox_bytes_ -= incoming.size;
    return incoming;
  }

  // A stream that is over its token's rate is slowed, and not refused.
  void Pause() {
    constexpr std::chrono::milliseconds kPause{20};
    pausing_ = true;
    call_->After(kPause, [self = Self()] {
      const std::lock_guard lock(self->mutex_);
      self->pausing_ = false;
      self->Schedule();
    });
  }

  Begun Begin(Incoming& incoming) {
    if (MemoryForRequest(incoming.size) > 0)
      RETURN_IF_ERROR(CheckFreeMemory(limits::kRequestMemoryBytes));
    v1::SubmitRequest request;
    RETURN_IF_ERROR(incoming.ParseInto(request));
    return context_.ledger.StartSubmit(call_->token(), std::move(request),
                                       {.wake = [self = Self()] { self->Schedule(); },
                                        .after = begun_.empty() ? nullptr : begun_.back()->get(),
                                        .stop = call_->stop()});
  }

  absl::Status AnswerFinished() {
    for (; !begun_.empty() && !IsWriting(begun_.front()); begun_.pop_front()) {
      const Begun& begun = begun_.front();
      absl::StatusOr<v1::SubmitResponse> response =
          begun.ok() ? (*begun)->Finish() : begun.status();
      if (const absl::Status status = response.status(); IsRefusal(status)) {
        *response.emplace().mutable_refusal() = DetailOf(status);
      }
      RETURN_IF_ERROR(response.status());
      std::string bytes = response->SerializeAsString();
      Permit held = context_.token_limits.held_bytes.Hold(call_->token(), bytes.size());
      const std::lock_guard lock(mutex_);
      outbox_bytes_ += bytes.size();
      outbox_.emplace_back(std::move(bytes), std::move(held));
    }
    const std::lock_guard lock(mutex_);
    WriteNext();
    return absl::OkStatus();
  }

  // The rest need `mutex_`.

  void Pump() {
    WriteNext();
    if (ended_) return;
    const bool all_answered = read_all_ && inbox_.empty() && idle_;
    if (!writing_ && (!failure_.ok() || all_answered)) {
      ended_ = true;
      inbox_.clear();
      return call_->End(failure_);
    }
    ReadNext();
  }

  void ReadNext() {
    if (reading_ || read_all_ || !failure_.ok() || unanswered_ >= limits::kStreamWindow ||
        inbox_bytes_ > limits::kPlainRequestBytes) {
      return;
    }
    reading_ = true;
    call_->Read([self = Self()](std::optional<Incoming> incoming) {
      const std::lock_guard lock(self->mutex_);
      self->Received(std::move(incoming));
    });
  }

  void Received(std::optional<Incoming> incoming) {
    reading_ = false;
    read_all_ = !incoming.has_value();
    if (incoming.has_value() && !ended_) {
      if (incoming->held != nullptr)
        failure_.Update(context_.token_limits.held_bytes.Check(call_->token()));
      ++unanswered_;
      inbox_bytes_ += incoming->size;
      inbox_.push_back(*std::move(incoming));
    }
    Schedule();
    ReadNext();
  }

  void WriteNext() {
    if (writing_ || ended_ || outbox_.empty()) return;
    writing_ = true;
    std::string bytes = std::move(outbox_.front().first);
    outbox_.pop_front();
    const size_t size = bytes.size();
    const auto written = [self = Self(), size](bool ok) {
      const std::lock_guard lock(self->mutex_);
      self->Sent(size, ok);
    };
    call_->Write(std::move(bytes), written, /*more=*/!outbox_.empty());
  }

  void Sent(size_t size, bool ok) {
    const bool was_full = outbox_bytes_ > limits::kPageBytes;
    writing_ = false;
    --unanswered_;
    outbox_bytes_ -= size;
    if (!ok) {
      failure_.Update(CallerHasGone());
      outbox_.clear();
    }
    if (was_full || !ok) Schedule();
    Pump();
  }

  const ServiceContext& context_;
  const std::shared_ptr<Call> call_;
  std::deque<Begun> begun_;  // Only `Advance` touches it.
  std::atomic<size_t> next_memory_bytes_ = 0;

  std::mutex mutex_;
  std::deque<Incoming> inbox_;
  std::deque<std::pair<std::string, Permit>> outbox_;
  size_t inbox_bytes_ = 0;
  size_t outbox_bytes_ = 0;
  int unanswered_ = 0;
  bool reading_ = false;
  bool read_all_ = false;
  bool writing_ = false;
  bool pausing_ = false;
  bool idle_ = true;  // Nothing is begun.
  bool ended_ = false;
  absl::Status failure_;

  OnStop on_stop_;
  OnStop on_stopping_;
};

}  // namespace

void AddSubmitStream(Routes& routes) {
  const auto& submit = Routes::MethodTaking(*v1::SubmitRequest::descriptor());
  const ServiceContext& context = routes.context();
  routes.Add(*submit.service()->FindMethodByName("SubmitStream"),
             context.token_limits.submit_streams, [&context](const std::shared_ptr<Call>& call) {
               std::make_shared<SubmitStream>(context, call)->Start();
               return absl::OkStatus();
             });
}

}  // namespace muster::server

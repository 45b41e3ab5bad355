#include "server/watches.h"

#include <chrono>
#include <optional>
#include <utility>

#include "base/status.h"
#include "muster/refusal.h"
#include "server/calls.h"

namespace muster::server {

// Neither gRPC's reactions nor the ledger's `wake` may block, so they only poke the stream. All its
// work is in Step, which runs on a worker, and never on two at once.
class Watches::Stream final : public grpc::ServerWriteReactor<v1::WatchResponse>,
                              public std::enable_shared_from_this<Stream> {
 public:
  using Clock = std::chrono::steady_clock;

  Stream(Watches& owner, std::string token, v1::WatchRequest request)
      : owner_(owner), token_(std::move(token)), request_(std::move(request)) {}

  // Sees to it that a Step starts after this moment.
  void Poke() {
    if (pokes_++ > 0) return;
    owner_.workers_.Post([self = shared_from_this()] {
      for (int seen = self->pokes_; seen > 0; seen = self->pokes_ -= seen) self->Step();
    });
  }

  bool HeartbeatIsDue(Clock::time_point now) const { return now >= heartbeat_due_.load(); }

  void OnWriteDone(bool ok) override {
    if (!ok) gone_ = true;
    writing_ = false;
    Poke();
  }

  void OnCancel() override {
    gone_ = true;
    Poke();
  }

  void OnDone() override {
    const std::shared_ptr<Stream> self = shared_from_this();
    const std::lock_guard lock(owner_.mutex_);
    owner_.streams_.erase(self);
  }

 private:
  void Step() {
    if (finished_ || writing_) return;
    if (gone_) {
      End(grpc::Status::CANCELLED);
    } else if (owner_.ending_) {
      End(ToGrpc(Refusal(absl::StatusCode::kUnavailable, kStopping, "the server is stopping")
                     .Try("watching again, after the last entry that came")));
    } else if (const grpc::Status sent = Handle([this] { return SendNext(); }); !sent.ok()) {
      End(sent);
    }
  }

  absl::Status SendNext() {
    if (watcher_ == nullptr) return Begin();
    response_.Clear();
    // A heartbeat alone does not ask the ledger, which would load a campaign that is idle.
    if (behind_.exchange(false)) {
      ASSIGN_OR_RETURN(std::optional<v1::ShownEntry> entry, watcher_->Next());
      if (entry.has_value()) {
        behind_ = true;
        *response_.mutable_entry() = *std::move(entry);
      } else if (request_.heartbeat_seconds() > 0) {
        response_.set_draft_changed(watcher_->DraftChanged());
      }
    }
    if (response_.has_entry() || response_.draft_changed() || HeartbeatIsDue(Clock::now())) Send();
    return absl::OkStatus();
  }

  absl::Status Begin() {
    constexpr int kLongestHeartbeat = 60;
    RETURN_IF_ERROR(owner_.door_.rate.Admit(token_));
    ASSIGN_OR_RETURN(const Session session, owner_.ledger_.Open(token_, request_.campaign()));
    if (request_.heartbeat_seconds() < 0 || request_.heartbeat_seconds() > kLongestHeartbeat) {
      return Invalid("OUT_OF_RANGE", "heartbeat_seconds is from 1 to ", kLongestHeartbeat,
                     ", or 0 for none")
          .Field("heartbeat_seconds");
    }
    ASSIGN_OR_RETURN(place_, owner_.door_.watches.Take(token_));
    ASSIGN_OR_RETURN(watcher_, session.Watch(request_, [this] {
      behind_ = true;
      Poke();
    }));
    StartSendInitialMetadata();  // Tells the client that no later entry can be missed.
    if (request_.heartbeat_seconds() == 0) return SendNext();
    Send();
    return absl::OkStatus();
  }

  void Send() {
    if (request_.heartbeat_seconds() > 0) {
      heartbeat_due_ = Clock::now() + std::chrono::seconds(request_.heartbeat_seconds());
    }
    writing_ = true;
    StartWrite(&response_);
  }

  void End(grpc::Status status) {
    watcher_.reset();
    place_.reset();
    finished_ = true;
    Finish(std::move(status));
  }

  Watches& owner_;
  const std::string token_;
  const v1::WatchRequest request_;

  std::atomic<int> pokes_ = 0;  // Those that no finished Step has answered.
  std::atomic<bool> writing_ = false;
  std::atomic<bool> gone_ = false;
  std::atomic<bool> behind_ = true;  // The ledger may have something that has not been sent.
  std::atomic<Clock::time_point> heartbeat_due_ = Clock::time_point::max();

  // Only Step touches these.
  Places::Place place_;
  std::unique_ptr<Watcher> watcher_;
  v1::WatchResponse response_;
  bool finished_ = false;
};

grpc::ServerWriteReactor<v1::WatchResponse>* Watches::Start(std::string token,
                                                            v1::WatchRequest request) {
  const auto stream = std::make_shared<Stream>(*this, std::move(token), std::move(request));
  const std::lock_guard lock(mutex_);
  streams_.insert(stream);
  stream->Poke();
  return stream.get();
}

void Watches::TimeHeartbeats() {
  while (!done_.WaitForNotificationWithTimeout(absl::Milliseconds(200))) {
    const Stream::Clock::time_point now = Stream::Clock::now();
    const std::lock_guard lock(mutex_);
    for (const std::shared_ptr<Stream>& stream : streams_) {
      if (stream->HeartbeatIsDue(now)) stream->Poke();
    }
  }
}

void Watches::EndAll() {
  ending_ = true;
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<Stream>& stream : streams_) stream->Poke();
}

}  // namespace muster::server

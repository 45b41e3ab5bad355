#include "server/services/watch_streams.h"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <chrono>
#include <optional>
#include <utility>

#include "base/status.h"
#include "muster/refusal.h"
#include "server/services/owned_bytes.h"
#include "server/services/status.h"

namespace muster::server {
namespace {

// More than one, so that loading a campaign for one stream does not stall the rest.
constexpr size_t kWatchThreads = 4;

}  // namespace

// Neither gRPC's reactions nor the ledger's `wake` may block, so they only schedule the stream. All
// its work is in Advance, which runs on a thread of the pool, and never on two at once.
class WatchStreams::Stream final : public Reactor, public std::enable_shared_from_this<Stream> {
 public:
  using Clock = std::chrono::steady_clock;

  Stream(WatchStreams& owner, Sender sender) : owner_(owner), sender_(std::move(sender)) {}

  // Ensures that an Advance starts after this moment.
  void Schedule() {
    if (scheduled_++ > 0) return;
    boost::asio::post(*owner_.pool_, [self = shared_from_this()] {
      for (int seen = self->scheduled_; seen > 0; seen = self->scheduled_ -= seen) self->Advance();
    });
  }

  bool HeartbeatIsDue(Clock::time_point now) const { return now >= heartbeat_due_.load(); }

  void OnReadDone(bool ok) override {
    has_request_ = ok;
    reading_ = false;
    Schedule();
  }

  void OnWriteDone(bool ok) override {
    if (!ok) gone_ = true;
    writing_ = false;
    Schedule();
  }

  void OnCancel() override {
    gone_ = true;
    Schedule();
  }

  void OnDone() override {
    const std::shared_ptr<Stream> self = shared_from_this();
    const std::lock_guard lock(owner_.mutex_);
    owner_.streams_.erase(self);
  }

 private:
  void Advance() {
    if (finished_ || writing_) return;
    if (gone_) {
      End(grpc::Status::CANCELLED);
    } else if (owner_.ending_) {
      End(ToGrpc(Refusal(absl::StatusCode::kUnavailable, kStopping, "the server is stopping")
                     .Try("watching again, after the last entry that came")));
    } else if (const grpc::Status sent = CatchExceptions([this] { return SendNext(); });
               !sent.ok()) {
      End(sent);
    }
  }

  absl::Status SendNext() {
    if (permit_ == nullptr) return AskForRequest();
    if (reading_) return absl::OkStatus();
    if (watcher_ == nullptr) return Begin();
    v1::WatchResponse response;
    // A heartbeat alone does not ask the ledger, which would load a campaign that is idle.
    if (behind_.exchange(false)) {
      ASSIGN_OR_RETURN(std::optional<v1::ShownEntry> entry, watcher_->Next());
      if (entry.has_value()) {
        behind_ = true;
        *response.mutable_entry() = *std::move(entry);
      } else if (heartbeat_.count() > 0) {
        response.set_draft_changed(watcher_->DraftChanged());
      }
    }
    if (response.has_entry() || response.draft_changed() || HeartbeatIsDue(Clock::now())) {
      Send(response);
    }
    return absl::OkStatus();
  }

  absl::Status AskForRequest() {
    RETURN_IF_ERROR(sender_.Admit(owner_.token_limits_));
    ASSIGN_OR_RETURN(permit_, owner_.token_limits_.watches.Acquire(sender_.token));
    reading_ = true;
    StartRead(&incoming_);
    return absl::OkStatus();
  }

  absl::Status Begin() {
    constexpr int kLongestHeartbeat = 60;
    if (!has_request_) return NoRequest();
    v1::WatchRequest request;
    RETURN_IF_ERROR(sender_.Parse(incoming_, request));
    ASSIGN_OR_RETURN(const Session session, owner_.ledger_.Open(sender_.token, request.campaign()));
    if (request.heartbeat_seconds() < 0 || request.heartbeat_seconds() > kLongestHeartbeat) {
      return Invalid("OUT_OF_RANGE", "heartbeat_seconds is from 1 to ", kLongestHeartbeat,
                     ", or 0 for none")
          .Field("heartbeat_seconds");
    }
    heartbeat_ = std::chrono::seconds(request.heartbeat_seconds());
    const auto wake = [this] {
      behind_ = true;
      Schedule();
    };
    ASSIGN_OR_RETURN(watcher_, session.Watch(request, wake));
    StartSendInitialMetadata();  // Tells the client that no later entry can be missed.
    if (heartbeat_.count() == 0) return SendNext();
    Send({});
    return absl::OkStatus();
  }

  void Send(const v1::WatchResponse& response) {
    outgoing_ = OwnedBytes(response.SerializeAsString());
    if (heartbeat_.count() > 0) heartbeat_due_ = Clock::now() + heartbeat_;
    writing_ = true;
    StartWrite(&outgoing_);
  }

  void End(grpc::Status status) {
    watcher_.reset();
    permit_.reset();
    finished_ = true;
    Finish(std::move(status));
  }

  WatchStreams& owner_;
  const Sender sender_;

  std::atomic<int> scheduled_ = 0;  // Calls of Schedule that no finished Advance has served.
  std::atomic<bool> reading_ = false;
  std::atomic<bool> has_request_ = false;
  std::atomic<bool> writing_ = false;
  std::atomic<bool> gone_ = false;
  std::atomic<bool> behind_ = true;  // The ledger may have something that has not been sent.
  std::atomic<Clock::time_point> heartbeat_due_ = Clock::time_point::max();

  // Only Advance touches these.
  Permit permit_;
  std::unique_ptr<Watcher> watcher_;
  std::chrono::seconds heartbeat_{0};
  grpc::ByteBuffer incoming_;
  grpc::ByteBuffer outgoing_;
  bool finished_ = false;
};

WatchStreams::WatchStreams(const Ledger& ledger, TokenLimits& token_limits)
    : ledger_(ledger),
      token_limits_(token_limits),
      pool_(std::make_unique<boost::asio::thread_pool>(kWatchThreads)) {}

WatchStreams::~WatchStreams() {
  done_.Notify();
  timer_.join();
  pool_->join();
}

WatchStreams::Reactor* WatchStreams::Start(Sender sender) {
  const auto stream = std::make_shared<Stream>(*this, std::move(sender));
  const std::lock_guard lock(mutex_);
  streams_.insert(stream);
  stream->Schedule();
  return stream.get();
}

void WatchStreams::TimeHeartbeats() {
  while (!done_.WaitForNotificationWithTimeout(absl::Milliseconds(200))) {
    const Stream::Clock::time_point now = Stream::Clock::now();
    const std::lock_guard lock(mutex_);
    for (const std::shared_ptr<Stream>& stream : streams_) {
      if (stream->HeartbeatIsDue(now)) stream->Schedule();
    }
  }
}

void WatchStreams::EndAll() {
  ending_ = true;
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<Stream>& stream : streams_) stream->Schedule();
}

}  // namespace muster::server

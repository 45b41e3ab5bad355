// Watch. A stream holds no thread and at most one entry, so a stalled reader holds up no one and
// costs no more as it falls behind.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include "base/status.h"
#include "muster/refusal.h"
#include "server/calls/serial_task.h"
#include "server/calls/status.h"
#include "server/services/routes.h"

namespace muster::server {
namespace {

class WatchStream;

// Keeps the open streams, and schedules those whose heartbeat is due.
class OpenWatches {
 public:
  void Add(std::shared_ptr<WatchStream> stream) {
    const std::lock_guard lock(mutex_);
    streams_.insert(std::move(stream));
  }
  void Remove(const std::shared_ptr<WatchStream>& stream) {
    const std::lock_guard lock(mutex_);
    streams_.erase(stream);
  }

 private:
  void TimeHeartbeats(const std::stop_token& stop);

  std::mutex mutex_;
  std::set<std::shared_ptr<WatchStream>> streams_;
  std::jthread timer_{[this](const std::stop_token& stop) { TimeHeartbeats(stop); }};
};

// A token's watchers take turns of their own, so that its slow calls do not silence them.
Client WatchersOf(const Client& client) {
  return {client.tenant, client.id + "/watchers", client.threads / 2};
}

class WatchStream final : public SerialTask {
 public:
  using Clock = std::chrono::steady_clock;

  WatchStream(const ServiceContext& context, OpenWatches& open, std::shared_ptr<Call> call,
              Incoming request)
      : SerialTask(context.scheduler, WatchersOf(call->client())),
        context_(context),
        open_(open),
        call_(std::move(call)),
        request_(std::move(request)) {}

  bool HeartbeatIsDue(Clock::time_point now) const { return now >= heartbeat_due_.load(); }

 private:
  using OnStop = std::optional<std::stop_callback<std::function<void()>>>;

  std::shared_ptr<WatchStream> Self() {
    return std::static_pointer_cast<WatchStream>(shared_from_this());
  }

  void Advance(size_t) override {
    if (ended_ || writing_) return;
    const absl::Status outcome = CatchExceptions([this] { return SendNext(); });
    if (outcome.ok()) return;
    ended_ = true;
    watcher_.reset();
    on_stop_.reset();
    on_stopping_.reset();
    open_.Remove(Self());
    call_->Run([&] { return absl::Status(outcome); });
  }

  absl::Status SendNext() {
    if (gone_ || call_->stop().stop_requested()) return CallerHasGone();
    if (context_.stopping.stop_requested()) {
      return ServerIsStopping().Try("watching again, after the last entry that came");
    }
    if (watcher_ == nullptr) return Begin();
    v1::WatchResponse response;
    // A heartbeat alone does not ask the ledger, which would load a campaign that is idle.
    if (behind_.exchange(false)) {
      ASSIGN_OR_RETURN(std::optional<v1::ShownEntry> entry, watcher_->Next());
      if (entry.has_value()) {
        RETURN_IF_ERROR(context_.token_limits.held_bytes.Check(call_->token()));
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

  absl::Status Begin() {
    constexpr int kLongestHeartbeat = 60;
    open_.Add(Self());
    on_stop_.emplace(call_->stop(), [this] { Schedule(); });
    on_stopping_.emplace(context_.stopping, [this] { Schedule(); });
    v1::WatchRequest request;
    RETURN_IF_ERROR(request_.ParseInto(request));
    ASSIGN_OR_RETURN(const Session session,
                     context_.ledger.Open(call_->token(), request.campaign()));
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
    call_->SendHeaders();  // Tells the client that no later entry can be missed.
    if (heartbeat_.count() == 0) return SendNext();
    Send({});
    return absl::OkStatus();
  }

  void Send(const v1::WatchResponse& response) {
    std::string bytes = response.SerializeAsString();
    if (heartbeat_.count() > 0) heartbeat_due_ = Clock::now() + heartbeat_;
    writing_ = true;
    call_->Write(std::move(bytes), [self = Self()](bool ok) {
      if (!ok) self->gone_ = true;
      self->writing_ = false;
      self->Schedule();
    });
  }

  const ServiceContext& context_;
  OpenWatches& open_;
  const std::shared_ptr<Call> call_;

  std::atomic<bool> writing_ = false;
  std::atomic<bool> gone_ = false;
  std::atomic<bool> behind_ = true;  // The ledger may have something that has not been sent.
  std::atomic<Clock::time_point> heartbeat_due_ = Clock::time_point::max();

  // Only `Advance` touches these.
  Incoming request_;
  std::unique_ptr<Watcher> watcher_;
  OnStop on_stop_;
  OnStop on_stopping_;
  std::chrono::seconds heartbeat_{0};
  bool ended_ = false;
};

void OpenWatches::TimeHeartbeats(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kTick{200};
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  while (!never.wait_for(lock, stop, kTick, [&] { return stop.stop_requested(); })) {
    const WatchStream::Clock::time_point now = WatchStream::Clock::now();
    for (const std::shared_ptr<WatchStream>& stream : streams_) {
      if (stream->HeartbeatIsDue(now)) stream->Schedule();
    }
  }
}

}  // namespace

void AddWatch(Routes& routes) {
  const ServiceContext& context = routes.context();
  routes.Add(
      Routes::MethodTaking(*v1::WatchRequest::descriptor()), context.token_limits.watches,
      [&context, open = std::make_shared<OpenWatches>()](const std::shared_ptr<Call>& call) {
        call->set_patience(Call::Patience::kEndless);
        call->Read([&context, &open = *open, call](std::optional<Incoming> request) {
          if (!request.has_value()) return call->End(NoRequest());
          std::make_shared<WatchStream>(context, open, call, *std::move(request))->Schedule();
        });
        return absl::OkStatus();
      });
}

}  // namespace muster::server

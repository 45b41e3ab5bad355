#include "bench/rig/streams.h"

#include <grpcpp/generic/generic_stub.h>

#include <deque>
#include <functional>

#include "bench/rig/child.h"

namespace muster::bench {
namespace {

class StreamClient {
 public:
  // What the completion queue gives back.
  using Step = std::function<void(bool ok)>;

  StreamClient(const std::shared_ptr<grpc::Channel>& channel, const CallSequence& script,
               grpc::CompletionQueue& queue, Timing& timing)
      : script_(script), timing_(timing) {
    script.front().Prepare(context_);
    call_ =
        grpc::GenericStub(channel).PrepareCall(&context_, script.front().method + "Stream", &queue);
  }

  void Start() { call_->StartCall(&started_); }
  void Cancel() { context_.TryCancel(); }
  bool is_done() const { return finished_ && !writing_; }

  absl::Status Outcome() const {
    if (!status_.ok()) return absl::InternalError("a stream failed: " + status_.error_message());
    return CheckCount("replies", static_cast<int64_t>(next_ - unanswered_.size()),
                      std::ssize(script_));
  }

 private:
  void WriteNext() {
    if (writing_ || finished_ || next_ == script_.size() || unanswered_.size() == kWindow) return;
    writing_ = true;
    unanswered_.emplace_back();
    const grpc::ByteBuffer& request = script_[next_++].request;
    if (next_ == script_.size()) return call_->WriteLast(request, {}, &written_);
    call_->Write(request, &written_);
  }

  void OnRead(bool ok) {
    if (!ok) return call_->Finish(&status_, &ended_);
    timing_.latencies.push_back(unanswered_.front().Seconds());
    unanswered_.pop_front();
    call_->Read(&reply_, &read_);
    WriteNext();
  }

  const CallSequence& script_;
  Timing& timing_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call_;
  grpc::ByteBuffer reply_;
  grpc::Status status_;
  size_t next_ = 0;
  std::deque<Stopwatch> unanswered_;
  bool writing_ = false;
  bool finished_ = false;

  Step started_ = [this](bool) {
    call_->Read(&reply_, &read_);
    WriteNext();
  };
  Step written_ = [this](bool ok) {
    writing_ = false;
    if (ok) WriteNext();
  };
  Step read_ = [this](bool ok) { OnRead(ok); };
  Step ended_ = [this](bool) { finished_ = true; };
};

}  // namespace

absl::StatusOr<Timing> DriveStreams(const std::string& address,
                                    const std::vector<CallSequence>& scripts) {
  grpc::CompletionQueue queue;
  Timing timing;
  std::deque<StreamClient> clients;
  for (const CallSequence& script : scripts) {
    ASSIGN_OR_RETURN(const auto channel, Connect(address));
    clients.emplace_back(channel, script, queue, timing);
  }

  const Stopwatch stopwatch;
  for (StreamClient& client : clients) client.Start();
  for (StreamClient& client : clients) {
    void* step = nullptr;
    for (bool ok = false; !client.is_done() && queue.Next(&step, &ok);) {
      (*static_cast<StreamClient::Step*>(step))(ok);
      if (!CheckInterrupt().ok()) client.Cancel();
    }
  }
  timing.seconds = stopwatch.Seconds();
  RETURN_IF_ERROR(CheckInterrupt());
  for (const StreamClient& client : clients) RETURN_IF_ERROR(client.Outcome());
  return timing;
}

}  // namespace muster::bench

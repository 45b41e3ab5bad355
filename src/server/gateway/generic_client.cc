#include "server/gateway/generic_client.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <utility>

#include "server/calls/owned_bytes.h"
#include "server/calls/status.h"

namespace muster::server::gateway {

// Every kind of RPC is a two-way stream on the wire. Reads start outside gRPC's reactions, so a
// hold keeps the call alive until there will be no more of them.
class GenericClient::Reactor final
    : public grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  Reactor(CallRequest request, std::function<void()> wake)
      : request_(std::move(request)), wake_(std::move(wake)) {}

  void Start(const std::shared_ptr<grpc::Channel>& channel, std::shared_ptr<Reactor> self) {
    self_ = std::move(self);
    if (!request_.authorization.empty()) {
      context_.AddMetadata("authorization", request_.authorization);
    }
    context_.AddMetadata(kPeerHeader, request_.peer);
    if (request_.timeout.has_value()) {
      context_.set_deadline(std::chrono::system_clock::now() + *request_.timeout);
    }
    grpc::GenericStub(channel).PrepareBidiStreamingCall(&context_, request_.path, {}, this);
    AddHold();
    WriteNext();
    StartRead(&incoming_);
    StartCall();
  }

  bool begun() {
    const std::lock_guard lock(mutex_);
    return begun_;
  }

  std::optional<std::string> Take() {
    std::unique_lock lock(mutex_);
    if (!has_reply_) return std::nullopt;
    // It is copied here, because std::bad_alloc on one of gRPC's threads would end the process.
    std::vector<grpc::Slice> slices;
    incoming_.Dump(&slices);
    std::string reply;
    reply.reserve(incoming_.Length());
    for (const grpc::Slice& slice : slices) reply.append(slice.begin(), slice.end());
    has_reply_ = false;
    lock.unlock();
    StartRead(&incoming_);
    return reply;
  }

  std::optional<CallStatus> status() {
    const std::lock_guard lock(mutex_);
    return status_;
  }

  void Abandon() {
    std::unique_lock lock(mutex_);
    wake_ = nullptr;
    const bool over = status_.has_value();
    const bool paused = has_reply_;
    lock.unlock();
    if (!over) context_.TryCancel();
    if (paused) RemoveHold();
  }

 private:
  void WriteNext() {
    if (written_ == request_.messages.size()) return StartWritesDone();
    outgoing_ = OwnedBytes(std::move(request_.messages[written_++]));
    StartWrite(&outgoing_);
  }

  void OnWriteDone(bool ok) override {
    outgoing_.Clear();
    if (ok) WriteNext();
  }

  void OnReadInitialMetadataDone(bool ok) override {
    const std::lock_guard lock(mutex_);
    begun_ |= ok && context_.GetServerInitialMetadata().contains(kOpenedHeader);
    if (wake_) wake_();
  }

  void OnReadDone(bool ok) override {
    std::unique_lock lock(mutex_);
    if (!ok || !wake_) {
      lock.unlock();
      return RemoveHold();
    }
    has_reply_ = true;
    begun_ = true;
    wake_();
  }

  void OnDone(const grpc::Status& status) override {
    const std::shared_ptr<Reactor> self = std::move(self_);
    const std::lock_guard lock(mutex_);
    status_ = CallStatus{status.error_code(), status.error_message(), status.error_details()};
    if (wake_) wake_();
  }

  CallRequest request_;
  size_t written_ = 0;
  grpc::ClientContext context_;
  grpc::ByteBuffer outgoing_;
  grpc::ByteBuffer incoming_;
  std::shared_ptr<Reactor> self_;  // gRPC's reference, until OnDone.

  std::mutex mutex_;
  std::function<void()> wake_;  // Empty once abandoned.
  bool begun_ = false;
  bool has_reply_ = false;  // In `incoming_`.
  std::optional<CallStatus> status_;
};

class GenericClient::CallHandle final : public GenericCall {
 public:
  explicit CallHandle(std::shared_ptr<Reactor> reactor) : reactor_(std::move(reactor)) {}
  ~CallHandle() override { reactor_->Abandon(); }

  bool begun() override { return reactor_->begun(); }
  std::optional<std::string> Take() override { return reactor_->Take(); }
  std::optional<CallStatus> status() override { return reactor_->status(); }

 private:
  std::shared_ptr<Reactor> reactor_;
};

// If a reactor were the last to hold the channel, one of gRPC's threads would have to join itself.
GenericClient::~GenericClient() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return reactors_ == 0; });
}

std::unique_ptr<GenericCall> GenericClient::Start(CallRequest request, std::function<void()> wake) {
  Count(+1);
  auto unless_stopped = [this, wake = std::move(wake)] {
    const std::lock_guard lock(mutex_);
    if (!stopped_) wake();
  };
  const std::shared_ptr<Reactor> reactor(new Reactor(std::move(request), std::move(unless_stopped)),
                                         [this](const Reactor* done) {
                                           delete done;
                                           Count(-1);
                                         });
  reactor->Start(channel_, reactor);
  return std::make_unique<CallHandle>(reactor);
}

void GenericClient::StopCallbacks() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
}

void GenericClient::Count(int change) {
  const std::lock_guard lock(mutex_);
  reactors_ += change;
  changed_.notify_all();
}

}  // namespace muster::server::gateway

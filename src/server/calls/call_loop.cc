#include "server/calls/call_loop.h"

#include <algorithm>
#include <utility>

namespace muster::server {
namespace {

void RunCompletions(grpc::ServerCompletionQueue* queue) {
  void* tag = nullptr;
  for (bool ok = false; queue->Next(&tag, &ok);) {
    const std::unique_ptr<CompletionTag> done(static_cast<CompletionTag*>(tag));
    (*done)(ok);
  }
}

}  // namespace

CallLoop::CallLoop(grpc::ServerBuilder& builder, const CallContext& context) : context_(context) {
  constexpr unsigned kCoresForAQueue = 4;
  builder.RegisterAsyncGenericService(&service_);
  queues_.resize(std::max(1U, std::thread::hardware_concurrency() / kCoresForAQueue));
  for (auto& queue : queues_) queue = builder.AddCompletionQueue();
}

void CallLoop::Start(Dispatch dispatch) {
  constexpr int kAcceptedAtOnce = 16;
  dispatch_ = std::move(dispatch);
  for (const auto& queue : queues_) {
    for (int i = 0; i < kAcceptedAtOnce; ++i) AcceptNext(*queue);
    threads_.emplace_back(RunCompletions, queue.get());
  }
}

void CallLoop::Stop() {
  std::unique_lock lock(mutex_);
  no_calls_.wait(lock, [this] { return calls_ == 0; });
  lock.unlock();
  for (const auto& queue : queues_) queue->Shutdown();
  threads_.clear();
}

void CallLoop::AcceptNext(grpc::ServerCompletionQueue& queue) {
  CountCalls(+1);
  const std::shared_ptr<Call> call(new Call(context_, queue), [this](const Call* ended) {
    delete ended;
    CountCalls(-1);
  });
  call->Accept(service_, [this, &queue, call](bool ok) {
    if (!ok) return;
    dispatch_(call);
    AcceptNext(queue);
  });
}

void CallLoop::CountCalls(int change) {
  const std::lock_guard lock(mutex_);
  calls_ += change;
  if (calls_ == 0) no_calls_.notify_all();
}

}  // namespace muster::server

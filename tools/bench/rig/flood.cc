#include "bench/rig/flood.h"

namespace muster::bench {

Flood::Flood(const std::shared_ptr<grpc::Channel>& channel, CallSequence calls)
    : calls_(std::move(calls)), stub_(channel) {
  for (const EncodedCall& call : calls_) Start(callers_.emplace_back(call));
  thread_ = std::jthread([this] {
    void* caller = nullptr;
    bool ok = false;
    for (size_t busy = callers_.size(); busy > 0 && queue_.Next(&caller, &ok);) {
      if (!Advance(*static_cast<Caller*>(caller), ok)) --busy;
    }
  });
}

Flood::~Flood() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  for (Caller& caller : callers_) caller.context->TryCancel();
}

bool Flood::Start(Caller& caller) {
  const std::lock_guard lock(mutex_);
  if (stopping_) return false;
  caller.call.reset();  // It lives in the last call's context.
  caller.encoded.Prepare(caller.context.emplace());
  caller.call = stub_.PrepareCall(&*caller.context, caller.encoded.method, &queue_);
  caller.step = Caller::kStart;
  caller.call->StartCall(&caller);
  return true;
}

bool Flood::Advance(Caller& caller, bool ok) {
  if (caller.step == Caller::kFinish) {
    if (caller.status.ok()) ++succeeded_;
    return Start(caller);
  }
  if (!ok) {
    caller.step = Caller::kFinish;
    caller.call->Finish(&caller.status, &caller);
  } else if (caller.step == Caller::kStart) {
    caller.step = Caller::kWrite;
    caller.call->WriteLast(caller.encoded.request, {}, &caller);
  } else {
    caller.step = Caller::kRead;
    caller.call->Read(&caller.reply, &caller);
  }
  return true;
}

}  // namespace muster::bench

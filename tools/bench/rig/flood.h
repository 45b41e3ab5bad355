// Calls that are made over and over, whatever their answers, while something else is timed.
#pragma once

#include <grpcpp/generic/generic_stub.h>

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

#include "bench/rig/calls.h"

namespace muster::bench {

class Flood {
 public:
  // Keeps each of `calls` under way, on one connection, until it is destroyed.
  Flood(const std::shared_ptr<grpc::Channel>& channel, CallSequence calls);
  ~Flood();

  // How many have been answered with success.
  int64_t succeeded() const { return succeeded_; }

 private:
  struct Caller {
    enum Step { kStart, kWrite, kRead, kFinish };

    explicit Caller(const EncodedCall& repeated) : encoded(repeated) {}

    const EncodedCall& encoded;
    Step step = kStart;  // The one under way.
    std::optional<grpc::ClientContext> context;
    std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call;
    grpc::ByteBuffer reply;
    grpc::Status status;
  };

  // False once the flood is stopping.
  bool Start(Caller& caller);
  bool Advance(Caller& caller, bool ok);

  const CallSequence calls_;
  grpc::GenericStub stub_;
  grpc::CompletionQueue queue_;
  std::deque<Caller> callers_;
  std::atomic<int64_t> succeeded_ = 0;
  std::mutex mutex_;  // Guards `stopping_` and each caller's context.
  bool stopping_ = false;
  std::jthread thread_;
};

}  // namespace muster::bench

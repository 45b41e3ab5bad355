// The threads that take calls from gRPC, and that are told when a read or a write has finished.
//
// gRPC's callback API would do the same, but in 1.51 its threads sleep for 100 ms after each idle
// second, and a call that comes then waits for them.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "grpcpp/server_builder.h"
#include "server/calls/call.h"

namespace muster::server {

class CallLoop {
 public:
  // It must not block.
  using Dispatch = std::function<void(const std::shared_ptr<Call>&)>;

  // Every call that `builder`'s server takes will come here. `context` must outlive it.
  CallLoop(grpc::ServerBuilder& builder, const CallContext& context);

  // Once the server has started.
  void Start(Dispatch dispatch);
  // Once the server has been shut down. It waits for every call to be let go.
  void Stop();

 private:
  void AcceptNext(grpc::ServerCompletionQueue& queue);
  void CountCalls(int change);

  const CallContext& context_;
  grpc::AsyncGenericService service_;
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues_;
  Dispatch dispatch_;
  std::vector<std::jthread> threads_;  // One for each queue.

  std::mutex mutex_;
  std::condition_variable no_calls_;
  int calls_ = 0;
};

}  // namespace muster::server

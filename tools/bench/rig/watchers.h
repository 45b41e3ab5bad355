// Many open `Watch` streams, on one thread.
#pragma once

#include <grpcpp/generic/generic_stub.h>

#include <deque>
#include <memory>
#include <string>

#include "bench/rig/calls.h"

namespace muster::bench {

class Watchers {
 public:
  Watchers() = default;
  Watchers(const Watchers&) = delete;
  Watchers& operator=(const Watchers&) = delete;
  ~Watchers();

  // On a connection of its own. Returns once the server has said that no entry can be missed.
  absl::Status Add(const std::string& address, const EncodedCall& watch);
  // Waits until each has been sent one more entry, and gives how many were.
  absl::StatusOr<int> AwaitEntries();

 private:
  struct Stream {
    grpc::ClientContext context;
    std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call;
  };

  // Whether the one operation in hand succeeded. A call's deadline bounds the wait.
  bool Completes();

  grpc::CompletionQueue queue_;
  std::deque<Stream> streams_;
};

}  // namespace muster::bench

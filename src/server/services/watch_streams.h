// The open Watch streams.
#pragma once

#include <grpcpp/support/server_callback.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <thread>

#include "absl/synchronization/notification.h"
#include "muster/ledger.h"
#include "server/limits/rate_limiter.h"
#include "server/services/exchange.h"
#include "server/workers.h"

namespace muster::server {

// A stream holds no thread and at most one entry, so a stalled reader holds up no one and costs no
// more as it falls behind. This must outlive the gRPC server's shutdown.
class Watches {
 public:
  using Reactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

  Watches(const Ledger& ledger, Door& door) : ledger_(ledger), door_(door) {}
  ~Watches() { done_.Notify(); }

  // Does not block. The reactor lives until gRPC is done with it.
  Reactor* Start(Sender sender);

  // Ends every stream, and any started later, with UNAVAILABLE. gRPC cannot stop until they end.
  void EndAll();

 private:
  class Stream;

  // More than one, so that loading a campaign for one stream does not stall the rest.
  static constexpr int kThreads = 4;

  // Until `done_`.
  void TimeHeartbeats();

  const Ledger& ledger_;
  Door& door_;
  std::atomic<bool> ending_ = false;
  std::mutex mutex_;
  std::set<std::shared_ptr<Stream>> streams_;
  Workers workers_{kThreads};
  absl::Notification done_;
  std::jthread timer_{[this] { TimeHeartbeats(); }};
};

}  // namespace muster::server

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
#include "server/limits/token_limits.h"
#include "server/services/exchange.h"

namespace boost::asio {
class thread_pool;
}

namespace muster::server {

// A stream holds no thread and at most one entry, so a stalled reader holds up no one and costs no
// more as it falls behind. This must outlive the gRPC server's shutdown.
class WatchStreams {
 public:
  using Reactor = grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>;

  WatchStreams(const Ledger& ledger, TokenLimits& token_limits);
  // Runs the work that is still scheduled.
  ~WatchStreams();

  // Does not block. The reactor lives until gRPC is done with it.
  Reactor* Start(Sender sender);

  // Ends every stream, and any started later, with UNAVAILABLE. gRPC cannot stop until they end.
  void EndAll();

 private:
  class Stream;

  // Until `done_`.
  void TimeHeartbeats();

  const Ledger& ledger_;
  TokenLimits& token_limits_;
  std::atomic<bool> ending_ = false;
  std::mutex mutex_;
  std::set<std::shared_ptr<Stream>> streams_;
  const std::unique_ptr<boost::asio::thread_pool> pool_;
  absl::Notification done_;
  std::jthread timer_{[this] { TimeHeartbeats(); }};
};

}  // namespace muster::server

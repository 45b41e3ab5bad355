// Makes gRPC calls whose types it does not know, on the server's own in-process channel. So a
// browser meets the same services and access checks as any other client.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace grpc {
class Channel;
}

namespace muster::server::gateway {

struct CallRequest {
  std::string path;  // /muster.v1.PlayService/Submit
  std::string authorization;
  std::string peer;  // The PeerKey of the client.
  std::optional<std::chrono::milliseconds> timeout;
  std::vector<std::string> messages;  // Serialised.
};

// How a call ended.
struct CallStatus {
  int code = 0;
  std::string message;
  std::string details;  // A serialised v1::StatusDetails, or empty.
};

// A call in progress. It holds no thread and at most one reply, and no method blocks. Destroying it
// cancels the call.
class GenericCall {
 public:
  virtual ~GenericCall() = default;

  // Whether the service has opened its stream, or sent a reply.
  virtual bool begun() = 0;
  // The next reply, if it has come. Only taking one asks for another.
  virtual std::optional<std::string> Take() = 0;
  // Present once the call is over and every reply has been taken.
  virtual std::optional<CallStatus> status() = 0;
};

class GenericClient {
 public:
  explicit GenericClient(std::shared_ptr<grpc::Channel> channel) : channel_(std::move(channel)) {}
  // Waits until gRPC has released every call. They must have been destroyed.
  ~GenericClient();

  // `wake` runs on any thread when the call has made progress, but not after the call is destroyed.
  // It must not block, or use the call.
  std::unique_ptr<GenericCall> Start(CallRequest request, std::function<void()> wake);

  // No `wake` runs once this returns.
  void StopCallbacks();

 private:
  class Reactor;
  class CallHandle;

  void Count(int change);

  std::shared_ptr<grpc::Channel> channel_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int reactors_ = 0;
  bool stopped_ = false;
};

}  // namespace muster::server::gateway

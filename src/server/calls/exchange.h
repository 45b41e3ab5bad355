// A call as a transfer sees it. A transfer has a thread of its own, which waits for the caller.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "server/calls/call.h"

namespace muster::server {

class Exchange {
 public:
  explicit Exchange(Call& call) : call_(call) {}

  const std::string& token() const { return call_.token(); }

  // False at the end of the caller's messages.
  absl::StatusOr<bool> ReadNext(google::protobuf::Message& request);
  // For an RPC that takes one message.
  absl::Status Read(google::protobuf::Message& request);
  absl::Status Write(const google::protobuf::Message& response);

 private:
  Call& call_;
};

}  // namespace muster::server

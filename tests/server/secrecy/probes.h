// Every way of asking a server about a campaign, for telling whether two campaigns look alike.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/grpc_client.h"

namespace muster::server {

// What to put for each word such as `$ENTRY` in a request. Every value is tried.
using Substitutions = std::map<std::string, std::vector<std::string>>;

struct Probe {
  const google::protobuf::MethodDescriptor* method = nullptr;
  std::string text;
  std::vector<std::string> requests;  // Serialised. Only a stream has more than one.
};

// Requests for every RPC in the service descriptors. The test fails if an RPC has none. Those that
// would write are previews.
std::vector<Probe> ProbesFor(const std::string& campaign, const Substitutions& substitutions);

struct ProbeReply {
  absl::Status status;
  std::string text;  // With the hashes of entries left out.

  bool operator==(const ProbeReply&) const = default;
};

// A watch is read for `entries` replies.
ProbeReply Send(const GrpcClient& client, const std::string& token, const Probe& probe,
                int64_t entries);

}  // namespace muster::server

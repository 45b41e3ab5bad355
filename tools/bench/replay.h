// Replays a tape to a server as one of its campaigns.
#pragma once

#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "bench/rig/musterd.h"
#include "bench/tape.h"
#include "muster/v1/play_service.pb.h"

namespace muster::bench {

// The entries that some commands left in a store.
struct Stored {
  std::vector<double> sizes;  // In bytes.
  size_t log_bytes = 0;       // Of the whole log, with the entries that the tape started with.
  double mean_bytes() const {
    return std::reduce(sizes.begin(), sizes.end()) / static_cast<double>(sizes.size());
  }
  double median_bytes() const { return Percentile(sizes, 50); }
};

class Replay {
 public:
  // Imports the start archive and invites the members. `server` and `tape` must outlive the result.
  static absl::StatusOr<Replay> Prepare(const Musterd& server, const Tape& tape,
                                        const std::string& name);

  const std::string& campaign() const { return campaign_; }

  // The calls that give the commands from `first` up to `end`, so many to a call.
  CallSequence Calls(size_t first, size_t end, size_t batch,
                     v1::Reply reply = v1::REPLY_UNSPECIFIED) const;
  // The request of one such call.
  v1::SubmitRequest Request(size_t first, size_t end) const;
  absl::StatusOr<std::string> Invite(v1::Role role, const std::string& seat = "") const;

  // Once all are given: reads their entries back, and fails unless they are as many as the
  // simulator wrote and lead to the same position.
  absl::StatusOr<Stored> Check() const;
  int64_t commands() const { return std::ssize(tape_->commands); }

 private:
  Replay(const Musterd& server, const Tape& tape) : server_(&server), tape_(&tape) {}

  const Musterd* server_;
  const Tape* tape_;
  std::string campaign_;
  std::vector<std::string> tokens_;
  int64_t start_ = 0;  // The head before the first command.
};

// An archive in one message, which a client may send as if the method were unary.
EncodedCall ImportOf(const Musterd& server, const std::string& archive, const std::string& name);

}  // namespace muster::bench

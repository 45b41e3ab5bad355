// Replays a tape to a server as one of its campaigns.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/rig/musterd.h"
#include "bench/tape.h"

namespace muster::bench {

// The entries that some commands left in a store.
struct Stored {
  int64_t entries = 0;
  int64_t bytes = 0;

  size_t mean_bytes() const { return static_cast<size_t>(bytes / entries); }
};

class Replay {
 public:
  // Imports the start archive and invites the members. `server` and `tape` must outlive the result.
  static absl::StatusOr<Replay> Prepare(const Musterd& server, const Tape& tape,
                                        const std::string& name);

  const std::string& campaign() const { return campaign_; }

  // The calls that give the commands from `first` up to `end`, so many to a call.
  CallSequence Calls(size_t first, size_t end, size_t batch) const;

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

// No id, field path, command syntax or library error is in anything that a player reads.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "muster/v1/view.pb.h"

namespace muster::sim {

// Collects the faults in all the sentences that it is shown.
class WordingCheck {
 public:
  // The words of `text` are a user's own, which are shown as they were written.
  void Allow(absl::string_view text);
  // Learns the ids of the seats, places and armies, which cannot be told by their spelling.
  void LearnIds(const v1::View& view);

  // What is wrong with one sentence: `the id "kislev-turn-2"`.
  std::optional<std::string> FaultIn(absl::string_view sentence) const;

  // Reads each field of a reply, however deep, that is written for people.
  void Read(const google::protobuf::Message& reply);
  // Reads a refusal, and its hint unless that is marked as a command.
  void Read(const absl::Status& refusal);

  // Fails if any sentence so far had a fault, and quotes the first few.
  absl::Status Verdict() const;

 private:
  void ReadSentence(const std::string& sentence);

  absl::flat_hash_set<std::string> allowed_;
  absl::flat_hash_set<std::string> ids_;
  absl::flat_hash_set<std::string> read_;
  std::map<std::string, std::string> faults_;  // Each with the first sentence that had it.
};

}  // namespace muster::sim

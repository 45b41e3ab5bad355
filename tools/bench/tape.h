// A campaign that the simulator played beforehand. Its start archive holds all of its rolls in
// void entries, so a server that imports it repeats those dice and accepts the same commands.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "muster/v1/form.pb.h"
#include "muster/v1/member.pb.h"

namespace muster::bench {

// Who gives the commands. Only a referee can put several seats' commands in one batch.
enum class Submitter { kMembers, kReferee };

struct Tape {
  struct Submission {
    size_t giver = 0;  // An index into `members`; unused if the referee submits all.
    v1::Order order;
    int entries = 0;  // Of play: none for a sealed order.
  };

  Submitter submitter = Submitter::kMembers;
  std::string start_archive;  // An archive, from before the first command.
  std::vector<v1::Member> members;
  std::vector<Submission> commands;
  std::map<std::string, int64_t> totals;  // Those that are not zero after the last command.
  std::string end_archive;                // An archive, from then.
};

// Plays a preset, with all its modules on, for exactly so many commands. Where the campaign would
// end before that, it goes back and plays on another way.
absl::StatusOr<Tape> RecordTape(const std::string& preset, Submitter submitter, int commands,
                                uint64_t seed);

}  // namespace muster::bench

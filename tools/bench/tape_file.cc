#include "bench/tape_file.h"

#include <fstream>

#include "bench/rig/child.h"
#include "tape.pb.h"

namespace muster::bench {

absl::Status SaveTape(const Tape& tape, const std::filesystem::path& file) {
  SavedTape saved;
  saved.set_start_archive(tape.start_archive);
  saved.mutable_members()->Assign(tape.members.begin(), tape.members.end());
  for (const Tape::Submission& command : tape.commands) {
    SavedTape::Command& row = *saved.add_commands();
    row.set_giver(static_cast<uint32_t>(command.giver));
    *row.mutable_order() = command.order;
    row.set_entries(command.entries);
  }
  saved.mutable_totals()->insert(tape.totals.begin(), tape.totals.end());
  saved.set_end_archive(tape.end_archive);
  std::ofstream out(file, std::ios::binary);
  if (saved.SerializeToOstream(&out) && out.flush()) return absl::OkStatus();
  return absl::UnavailableError("cannot write " + file.string());
}

absl::StatusOr<Tape> LoadTape(const std::filesystem::path& file, Submitter submitter) {
  const auto damaged = [&] {
    return absl::DataLossError(file.string() + " is damaged; delete it");
  };
  SavedTape saved;
  // The ending is written last, so a file that was cut short lacks it.
  if (!saved.ParseFromString(TextOf(file)) || saved.end_archive().empty()) return damaged();
  Tape tape{.submitter = submitter,
            .start_archive = saved.start_archive(),
            .members = {saved.members().begin(), saved.members().end()},
            .totals = {saved.totals().begin(), saved.totals().end()},
            .end_archive = saved.end_archive()};
  for (const SavedTape::Command& row : saved.commands()) {
    if (row.giver() >= tape.members.size()) return damaged();
    tape.commands.push_back({row.giver(), row.order(), row.entries()});
  }
  return tape;
}

}  // namespace muster::bench

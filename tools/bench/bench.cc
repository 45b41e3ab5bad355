#include "bench/bench.h"

#include <algorithm>
#include <cmath>

#include "bench/tape_file.h"

namespace muster::bench {

bool Bench::Wants(const std::string& row) const {
  return options_.rows.empty() || options_.rows.contains(row);
}

int Bench::Scaled(int full, int least) const {
  return std::max(least, static_cast<int>(std::lround(full * options_.scale)));
}

absl::StatusOr<std::vector<Tape>> Bench::Record(int tapes, Submitter submitter,
                                                int commands) const {
  std::vector<Tape> recorded(tapes);
  for (int i = 0; i < tapes; ++i) {
    const std::string& preset = options_.presets[i % options_.presets.size()];
    ASSIGN_OR_RETURN(recorded[i], TapeOf(preset, submitter, commands, options_.seed + i));
  }
  return recorded;
}

absl::StatusOr<Tape> Bench::TapeOf(const std::string& preset, Submitter submitter, int commands,
                                   uint64_t seed) const {
  if (options_.tapes.empty()) return RecordTape(preset, submitter, commands, seed);
  const std::filesystem::path file =
      options_.tapes / absl::StrCat(preset,
                                    submitter == Submitter::kReferee ? "-referee-" : "-members-",
                                    commands, "-", seed, ".tape");
  if (!std::filesystem::exists(file)) {
    ASSIGN_OR_RETURN(const Tape recorded, RecordTape(preset, submitter, commands, seed));
    RETURN_IF_ERROR(SaveTape(recorded, file));
  }
  ASSIGN_OR_RETURN(Tape tape, LoadTape(file, submitter));
  RETURN_IF_ERROR(CheckCount("commands in " + file.string(), std::ssize(tape.commands), commands));
  return tape;
}

absl::StatusOr<std::unique_ptr<Musterd>> Bench::NewServer(Musterd::Limits limits) {
  if (options_.store == "postgresql") return NewServerOnPostgres(limits);
  return Musterd::Start(options_.musterd, options_.scratch, nullptr, limits);
}

absl::StatusOr<std::unique_ptr<Musterd>> Bench::NewServerOnPostgres(Musterd::Limits limits) {
  RETURN_IF_ERROR(StartCluster());
  return Musterd::Start(options_.musterd, options_.scratch, cluster_.get(), limits);
}

absl::StatusOr<MessageDb> Bench::message_db() {
  if (!message_db_.has_value()) {
    RETURN_IF_ERROR(StartCluster());
    ASSIGN_OR_RETURN(message_db_, MessageDb::Install(*cluster_, options_.message_db));
  }
  return *message_db_;
}

absl::Status Bench::StartCluster() {
  if (cluster_ != nullptr) return absl::OkStatus();
  ASSIGN_OR_RETURN(cluster_, Cluster::Start(options_.postgres, options_.scratch, options_.clients));
  return absl::OkStatus();
}

}  // namespace muster::bench

// Tapes kept between runs, since a long one takes minutes to record.
#pragma once

#include <filesystem>

#include "bench/tape.h"

namespace muster::bench {

absl::Status SaveTape(const Tape& tape, const std::filesystem::path& file);
absl::StatusOr<Tape> LoadTape(const std::filesystem::path& file, Submitter submitter);

}  // namespace muster::bench

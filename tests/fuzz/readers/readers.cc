#include "fuzz/readers/readers.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "absl/strings/str_split.h"
#include "io/files.h"
#include "muster/limits.h"
#include "muster/refusal.h"

namespace muster::fuzz {

std::vector<Reader> AllReaders() {
  std::vector<Reader> readers = ReadersOfPeoplesFiles();
  std::ranges::move(ReadersOfOurFormats(), std::back_inserter(readers));
  std::ranges::move(ReadersOfTheCommandLine(), std::back_inserter(readers));
  std::ranges::move(ReadersOfClubRules(), std::back_inserter(readers));
  readers.push_back(ReaderOfEvents());
  return readers;
}

void Require(bool holds, absl::string_view promise) {
  if (holds) return;
  std::cerr << "This does not hold: " << promise << "\n";
  std::abort();
}

bool Accepted(const absl::Status& status) {
  if (status.ok()) return true;
  Require(!absl::IsInternal(status) && !absl::IsUnknown(status), "bad input is no fault of ours");
  Require(!DetailOf(status).sentence().empty(), "a refusal has a sentence");
  return false;
}

bool Accepted(const v1::Findings& findings) {
  for (const v1::FileFault& fault : findings.faults()) {
    Require(!fault.sentence().empty(), "a fault has a sentence");
  }
  // Protobuf will not parse text that is not UTF-8, so a client would never see it.
  Require(v1::Findings().ParseFromString(findings.SerializeAsString()), "findings can be sent");
  return findings.faults().empty();
}

std::string Fixture(const std::string& path) {
  return Required(ReadFile(MUSTER_SOURCE_DIR "/tests/" + path, limits::kFileBytes));
}

std::pair<std::string, std::string> SplitFirstLine(const std::string& input) {
  return absl::StrSplit(input, absl::MaxSplits('\n', 1));
}

}  // namespace muster::fuzz

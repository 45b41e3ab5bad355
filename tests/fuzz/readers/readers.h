// Every reader and decoder of our own, in the form that a fuzzer needs.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "muster/v1/file_service.pb.h"

namespace muster::fuzz {

struct Reader {
  std::string name;
  // Whether the input was accepted. Ends the process if the reader breaks a promise.
  bool (*read)(const std::string& input);
  // Good inputs, from which to start.
  std::vector<std::string> (*seeds)();
};

std::vector<Reader> AllReaders();
std::vector<Reader> ReadersOfPeoplesFiles();
std::vector<Reader> ReadersOfOurFormats();
std::vector<Reader> ReadersOfTheCommandLine();
std::vector<Reader> ReadersOfClubRules();
Reader ReaderOfEvents();

// Ends the process unless it holds, which a fuzzer takes as a finding.
void Require(bool holds, absl::string_view promise);

template <typename T>
T Required(absl::StatusOr<T> result) {
  Require(result.ok(), result.status().message());
  return *std::move(result);
}

// Each requires that a refusal is a meant one, with a sentence.
bool Accepted(const absl::Status& status);
bool Accepted(const v1::Findings& findings);

// A file under tests/.
std::string Fixture(const std::string& path);

// The first line of `input`, and the rest. That line chooses what the rest is read as.
std::pair<std::string, std::string> SplitFirstLine(const std::string& input);

}  // namespace muster::fuzz

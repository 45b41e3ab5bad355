// The values that one parameter may take. Its name in the manual says what kind they are, so a new
// command that takes a SEAT or an ACCOUNT completes with no change here.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/client.h"
#include "cli/completion/candidates.h"

namespace muster::cli::completion {

// What stands before the word being typed.
struct PartialLine {
  std::string command;
  std::vector<std::string> arguments;
  std::map<std::string, std::string> options;  // By their long names.

  std::string OptionValue(const std::string& name) const {
    const auto found = options.find(name);
    return found == options.end() ? "" : found->second;
  }
};

absl::StatusOr<Candidates> ValuesFor(const ArgParser::Parameter& parameter, const PartialLine& line,
                                     const std::string& typed, Client& client);

}  // namespace muster::cli::completion

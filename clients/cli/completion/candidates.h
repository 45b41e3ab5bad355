// What could come next on a command line, from the commands' own declarations and the server.
#pragma once

#include <string>
#include <vector>

#include "cli/output/console.h"

namespace muster::cli::completion {

struct Candidate {
  std::string word;
  std::string about;
};

struct Candidates {
  std::vector<Candidate> all;
  bool files = false;  // The shell should complete file names.
};

// `words` run from the program's name to the one being typed, which each candidate starts with.
Candidates CandidatesFor(const std::vector<std::string>& words, Console& console);

}  // namespace muster::cli::completion

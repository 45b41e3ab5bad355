// Asks the real hledger what it makes of a journal.
#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "support/scratch_folder.h"

namespace muster {

// What `hledger --strict ARGUMENTS` prints, or nothing if it rejects the journal.
inline std::optional<std::string> Hledger(const std::string& journal,
                                          const std::string& arguments) {
  const ScratchFolder folder;
  Overwrite(folder / "journal", journal);
  const std::string command = "cd '" + (folder / "").string() +
                              "' && LC_ALL=C.UTF-8 hledger --strict -f journal " + arguments +
                              " >output";
  if (std::system(command.c_str()) != 0) return std::nullopt;
  return ContentOf(folder / "output");
}

}  // namespace muster

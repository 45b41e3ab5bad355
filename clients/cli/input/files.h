// Reading the files that the user names.
#pragma once

#include <string>

#include "cli/args/parser.h"
#include "cli/errors.h"
#include "muster/v1/log.pb.h"

namespace muster::cli {

inline constexpr char kStandardInput[] = "standard input";

// The whole of a file, or of standard input for "-". One over `most_mib` is refused.
absl::StatusOr<std::string> ReadInput(const std::string& path, size_t most_mib = 16);

// --encoding NAME, for a command that reads text files.
class EncodingOption {
 public:
  void Declare(ArgParser& parser);

  // The file's bytes, for the server to decode. It is named as it was typed, so that a fault says
  // which file it is in.
  absl::StatusOr<v1::File> Read(const std::string& path) const;

 private:
  std::string label_;
};

// For a file that the client reads itself: its text, as DecodeText gives it.
absl::StatusOr<std::string> DecodeFile(const v1::File& file);

}  // namespace muster::cli

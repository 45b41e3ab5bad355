#include "cli/input/files.h"

#include <unistd.h>

#include "text/encoding.h"

namespace muster::cli {

absl::StatusOr<std::string> ReadInput(const std::string& path, size_t most_mib) {
  if (path == "-") return ReadToEnd(STDIN_FILENO, kStandardInput, most_mib << 20);
  return ReadFile(path, most_mib << 20);
}

void EncodingOption::Declare(ArgParser& parser) {
  parser.Text("--encoding NAME", label_, "How the file was saved, if not as UTF-8: windows-1250");
}

absl::StatusOr<v1::File> EncodingOption::Read(const std::string& path) const {
  if (const absl::Status known = CheckEncoding(label_); !known.ok()) {
    return BadUsage(DetailOf(known).sentence(), DetailOf(known).hint());
  }
  v1::File file;
  file.set_name(path == "-" ? kStandardInput : path);
  file.set_encoding(label_);
  ASSIGN_OR_RETURN(*file.mutable_content(), ReadInput(path));
  return file;
}

absl::StatusOr<std::string> DecodeFile(const v1::File& file) {
  absl::StatusOr<std::string> text = DecodeText(file.content(), file.encoding());
  if (!text.ok()) return Refusal(text.status()).Prefix(file.name() + ": ");
  return text;
}

}  // namespace muster::cli

// Decoding text files. No encoding is guessed, because a wrong guess misspells names for good.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace muster {

// Refuses a label that names no encoding, as UNKNOWN_ENCODING. An empty one means UTF-8.
absl::Status CheckEncoding(const std::string& label);

// Gives UTF-8 with "\n" line ends and no byte order mark. `bytes` are read in the encoding that
// their byte order mark names, or else in `label`'s. If they are not text in that encoding, the
// refusal names the line. Its reason is AMBIGUOUS_ENCODING, or BAD_TEXT if there is a byte order
// mark, since no other label would then help.
absl::StatusOr<std::string> DecodeText(absl::string_view bytes, const std::string& label = "");

}  // namespace muster

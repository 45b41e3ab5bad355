// The last fingerprint seen of a campaign, as the one line of its file.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "muster/v1/log.pb.h"

namespace muster::cli {

// `path` only names the file in a failure.
absl::StatusOr<v1::Head> ParseFingerprint(const std::string& text, const std::string& path);
// `whose` is for a person who opens the file, and is not read back.
std::string FingerprintText(const v1::Head& head, const std::string& whose);

}  // namespace muster::cli

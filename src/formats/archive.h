// A whole campaign as one file. docs/storage.md gives the layout.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "muster/campaign_copy.h"

namespace muster {

std::string WriteArchive(const CampaignCopy& copy);

// Refuses a file with any byte changed, added or cut off. That shows an accident, not a forgery:
// whether the campaign inside holds together is for Verify to say.
absl::StatusOr<CampaignCopy> ReadArchive(absl::string_view file);

// False once the first bytes of a file show that it is no archive.
bool MayBeginArchive(absl::string_view start);

}  // namespace muster

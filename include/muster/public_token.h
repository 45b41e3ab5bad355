// What stands in for a token when anyone reads a published campaign. It is no secret.
#pragma once

#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "muster/refusal.h"

namespace muster {

// No real token has a colon.
inline constexpr absl::string_view kPublicTokenPrefix = "public:";

// A token goes in a header, so the campaign's id is percent-encoded, as it is in a URL.
inline std::string PublicToken(absl::string_view encoded_id) {
  return absl::StrCat(kPublicTokenPrefix, encoded_id);
}

inline bool IsPublicToken(absl::string_view token) {
  return absl::StartsWith(token, kPublicTokenPrefix);
}

// For any other use of one.
inline absl::Status MembersOnly() {
  return Forbid("MEMBERS_ONLY", "that is for the campaign's members, and not for the public")
      .Try("asking a referee for an invitation");
}

}  // namespace muster

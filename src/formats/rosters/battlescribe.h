// BattleScribe's roster, which New Recruit writes too, as XML or as JSON.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "formats/rosters/json_node.h"
#include "formats/rosters/selection.h"

namespace muster {

// Takes UTF-8, and refuses deep nesting. XML with a DOCTYPE is refused, so it has no entities.
absl::StatusOr<SelectionTree> ReadBattleScribeXml(const std::string& text);
absl::StatusOr<SelectionTree> ReadBattleScribeJson(const JsonNode& document);

// The one .ros in a .rosz. It stops at kMostRosterBytes, whatever size the archive claims.
absl::StatusOr<std::string> UnzipRoster(absl::string_view archive);

}  // namespace muster

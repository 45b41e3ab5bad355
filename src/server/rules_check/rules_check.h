// Checks a rules file by playing it. It knows no rule system: only forms, views and their roles.
#pragma once

#include <functional>

#include "absl/status/statusor.h"
#include "muster/rulebook.h"
#include "muster/v1/file_service.pb.h"

namespace muster::server::rules_check {

// Answers FileService.CheckRules, for a caller who may ask. The same request gives the same reply,
// unless `should_stop` gives true: the reply then has what was found so far, and a note.
absl::StatusOr<v1::CheckRulesResponse> CheckRules(
    const v1::CheckRulesRequest& request, const Rulebook& rulebook,
    const std::function<bool()>& should_stop = [] { return false; });

}  // namespace muster::server::rules_check

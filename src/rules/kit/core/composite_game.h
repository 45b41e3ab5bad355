// The Game that the ledger sees, made of parts.
#pragma once

#include <memory>
#include <vector>

#include "rules/kit/core/part.h"

namespace muster::rules {

// `parts` are new, and the rule system comes first.
absl::StatusOr<std::unique_ptr<Game>> Compose(std::vector<std::unique_ptr<Part>> parts,
                                              const v1::Settings& settings);

// Whether a game of those parts could start with `settings`.
absl::Status CheckComposition(std::vector<std::unique_ptr<Part>> parts,
                              const v1::Settings& settings);

}  // namespace muster::rules

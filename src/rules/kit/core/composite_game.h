// The Game that the ledger sees, made of parts.
#pragma once

#include <memory>
#include <vector>

#include "muster/rulebook.h"
#include "rules/kit/core/part.h"

namespace muster::rules {

// `parts` are new, and the rule system comes first.
absl::StatusOr<std::unique_ptr<Game>> Compose(std::vector<std::unique_ptr<Part>> parts,
                                              const v1::Settings& settings,
                                              const Rulebook& rulebook);

// Whether a game of those parts could start with `settings`.
absl::Status CheckComposition(std::vector<std::unique_ptr<Part>> parts,
                              const v1::Settings& settings, const Rulebook& rulebook);

// Whether a game of `parts` could go on under settings that one of its own verbs would make.
absl::Status CheckOwnSettings(const Parts& parts, const v1::Settings& settings);

}  // namespace muster::rules

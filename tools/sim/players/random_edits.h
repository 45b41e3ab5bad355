// The edits that a referee might make to one past command.
#pragma once

#include <optional>

#include "sim/players/form_filler.h"

namespace muster::sim {

// Each gives nothing if the entry allows no such edit.

// Fills the command's form in afresh, and changes `entry` to match. `twin` is just before it.
absl::StatusOr<std::optional<v1::Edit>> RandomChange(v1::ShownEntry& entry, const SimCampaign& twin,
                                                     FormFiller& filler);

// Other faces for each of its rolls. `campaign` is the one that has the entry.
absl::StatusOr<std::optional<v1::Edit>> RandomDice(const v1::ShownEntry& entry,
                                                   const SimCampaign& campaign, Random& random);

// A command that some member could have given next. `twin` is just after the entry.
absl::StatusOr<std::optional<v1::Edit>> RandomInsertion(const v1::ShownEntry& entry,
                                                        const SimCampaign& twin, FormFiller& filler,
                                                        Random& random);

}  // namespace muster::sim

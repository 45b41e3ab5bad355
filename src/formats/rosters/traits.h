// What a unit's categories, rules and options make it: its rank, its traits and its magic items.
#pragma once

#include "formats/rosters/figures.h"
#include "formats/rosters/listed_unit.h"
#include "formats/rosters/selection.h"

namespace muster {

// `listed` has its role, models and points. Any other field that it has is kept.
void AddTraits(const Selection& unit, const Figures& figures, ListedUnit& listed);

// `by_name` is for a file that does not say what its options were chosen from. There an option that
// sounds like a magic item is listed as one, with a doubt.
void AddMagicItems(const Selection& unit, const Figures& figures, bool by_name, ListedUnit& listed);

}  // namespace muster

#pragma once

#include "muster/rulebook.h"

namespace muster::rules {

// Every rule system and module that Muster has.
const Rulebook& BuiltIn();

}  // namespace muster::rules

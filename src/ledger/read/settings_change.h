// A change of settings, in words.
#pragma once

#include <string>

#include "muster/v1/play.pb.h"

namespace muster::ledger {

// What its maker did: `put Glory among the currencies and set terrain of 0506 to "forest"`.
std::string SettingsChangeInWords(const v1::SettingsChanged& changed);

}  // namespace muster::ledger

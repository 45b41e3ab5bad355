#pragma once

#include <string>

namespace muster::rules {

// The comment on a command's message or field in its .proto file, by full name. Forms show it, so a
// verb is explained in one place.
std::string HelpFor(const std::string& full_name);

}  // namespace muster::rules

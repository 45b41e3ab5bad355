// The schema of a preset's settings, read from the messages that hold them.
#pragma once

#include <string>
#include <vector>

#include "muster/v1/settings_schema.pb.h"

namespace muster::rules {

// The settings that every campaign has, and then a group for each of `sections`.
std::vector<v1::Setting> SettingsSchemaOf(const std::vector<std::string>& sections,
                                          bool with_teams);

}  // namespace muster::rules

// What random seasons have shown, as problems with short reproductions.
#pragma once

#include "muster/v1/file_service.pb.h"
#include "server/rules_check/sightings.h"

namespace muster::server::rules_check {

// Adds the script errors, the dead ends, the actions that were never possible, and any note.
void ReportSightings(const RulesFile& file, const Sightings& sightings,
                     v1::CheckRulesResponse& response);

}  // namespace muster::server::rules_check

// Army lists: BattleScribe's .ros and .rosz, New Recruit's JSON, and CSV.
#pragma once

#include "muster/v1/file_service.pb.h"

namespace muster {

// Answers FileService.ReadRoster.
v1::ReadRosterResponse ReadRoster(const v1::ReadRosterRequest& request);

v1::Template RosterTemplate();

}  // namespace muster

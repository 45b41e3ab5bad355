// Army lists in any format that Muster reads. It tells them apart by their content.
#pragma once

#include "muster/v1/file_service.pb.h"

namespace muster {

// Answers FileService.ReadRoster.
v1::ReadRosterResponse ReadRoster(const v1::ReadRosterRequest& request);

v1::Template RosterTemplate();

}  // namespace muster

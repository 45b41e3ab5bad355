// The settings of a new campaign, from all the files that an organiser brings.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "formats/tables/validation.h"
#include "muster/rulebook.h"
#include "muster/v1/file_service.pb.h"

namespace muster {

// Answers FileService.ReadSettings. `toml` is the request's settings file, or its preset's with no
// name. Faults in the files are findings. It fails only if the rest of the request is wrong. If
// there is no fault and `result` is given, it gets the settings, which know the lines of their
// scripts.
absl::StatusOr<v1::ReadSettingsResponse> ReadNewCampaign(v1::File toml,
                                                         const v1::ReadSettingsRequest& request,
                                                         const std::vector<Preset>& presets,
                                                         const SettingsCheck& check,
                                                         v1::Settings* result = nullptr);

}  // namespace muster

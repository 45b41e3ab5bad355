// The settings of a new campaign, from all the files that an organiser brings.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "formats/tables/validation.h"
#include "muster/rulebook.h"
#include "muster/v1/file_service.pb.h"

namespace muster {

// Answers FileService.ReadSettings. `toml` is the request's settings file, or its preset's with no
// name. It fails only for what is wrong with the request beside its files.
absl::StatusOr<v1::ReadSettingsResponse> ReadSetUp(const v1::File& toml,
                                                   const v1::ReadSettingsRequest& request,
                                                   const std::vector<Preset>& presets,
                                                   const SettingsCheck& check);

}  // namespace muster

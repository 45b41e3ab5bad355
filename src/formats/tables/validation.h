// Finds every fault in some settings, although the rules' own check stops at the first.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "muster/v1/settings.pb.h"

namespace muster {

// As Rulebook::Check: a refusal's field is a setting's path, with a row's number or id.
using SettingsCheck = std::function<absl::Status(const v1::Settings&)>;

struct SettingFault {
  std::string list;  // `storm.routes`, if the fault is a list's or one of its rows'.
  int row = -1;
  std::string column;
  absl::Status refusal;
};

struct SettingsValidation {
  v1::Settings settings;  // Of use only if there is no fault.
  std::vector<SettingFault> faults;
  bool cut_short = false;  // There may be more.
};

// Checks again and again, each time with the last fault patched from its hint, another row or
// `defaults`, and leaves out the faults that only follow from a patch.
//
// A column that the rules refuse is first read as people write ids: "The North" for `north`, and
// 306 for `0306`. So nothing here needs to know which columns hold ids.
SettingsValidation ValidateSettings(const v1::Settings& settings, const v1::Settings& defaults,
                                    const SettingsCheck& check);

}  // namespace muster

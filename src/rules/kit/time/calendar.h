// How much time a turn stands for, which both the seasons and the replacements go by.
#pragma once

#include "absl/status/statusor.h"
#include "muster/calendar/v1/settings.pb.h"
#include "muster/v1/settings.pb.h"

namespace muster::rules {

absl::Status CheckCalendar(const v1::Settings& settings);

// The scale in use, in settings that passed that check.
calendar::v1::Scale ScaleOf(const v1::Settings& settings);

}  // namespace muster::rules

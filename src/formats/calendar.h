// What one member owes, as a calendar that a phone can subscribe to.
#pragma once

#include <string>
#include <vector>

#include "absl/time/time.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/view.pb.h"

namespace muster {

struct CalendarData {
  v1::Campaign campaign;
  std::string url;  // Its page. May be empty.
  std::vector<v1::Waiting> owed;
  absl::Time now;
};

// In iCalendar's format. What has a deadline is an event that ends then, with an alarm a day
// before. Anything else takes up today, since few calendars show a task that has no date.
std::string WriteCalendar(const CalendarData& data);

}  // namespace muster

#include "rules/kit/time/calendar.h"

#include "base/name_lookup.h"
#include "rules/kit/verbs/checks.h"

namespace muster::rules {

absl::Status CheckCalendar(const v1::Settings& settings) {
  ASSIGN_OR_RETURN(const auto section, SectionOf<calendar::v1::Settings>(settings));
  RETURN_IF_ERROR(CheckIds("calendar.scales", section.scales()));
  for (const calendar::v1::Scale& scale : section.scales()) {
    const std::string key = "calendar.scales." + scale.id();
    RETURN_IF_ERROR(CheckRange(key + ".wait_percent", scale.wait_percent(), 1, 10'000));
    for (const int turns : scale.season_turns()) {
      RETURN_IF_ERROR(CheckRange(key + ".season_turns", turns, 1, 10'000));
    }
  }
  return CheckAmong("calendar.scale", IdFrom(section.scale()), IdsOf(section.scales()), "scale");
}

calendar::v1::Scale ScaleOf(const v1::Settings& settings) {
  const auto section = SectionOf<calendar::v1::Settings>(settings).value();
  return *FindRow(section.scales(), IdFrom(section.scale()));
}

}  // namespace muster::rules

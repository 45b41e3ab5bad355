#include "formats/calendar.h"

#include <libical/ical.h>

#include <map>
#include <memory>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "crypto/crypto.h"
#include "text/english.h"

namespace muster {
namespace {

icaltimetype CalendarTime(absl::Time time, bool whole_day = false) {
  return icaltime_from_timet_with_zone(absl::ToTimeT(time), whole_day ? 1 : 0,
                                       whole_day ? nullptr : icaltimezone_get_utc_timezone());
}

icalproperty* Extension(const char* name, const std::string& value) {
  icalproperty* property = icalproperty_new_x(value.c_str());
  icalproperty_set_x_name(property, name);
  return property;
}

icalcomponent* AlarmADayBefore(const std::string& summary) {
  icalcomponent* alarm = icalcomponent_new_valarm();
  icalcomponent_add_property(alarm, icalproperty_new_action(ICAL_ACTION_DISPLAY));
  icalcomponent_add_property(alarm, icalproperty_new_trigger(icaltriggertype_from_string("-P1D")));
  icalcomponent_set_description(alarm, summary.c_str());
  return alarm;
}

icalcomponent* EventFor(const v1::Waiting& owed, const std::string& uid, const CalendarData& data) {
  const std::string summary =
      absl::StrCat(Capitalised(owed.what()), " (", data.campaign.name(), ")");
  icalcomponent* event = icalcomponent_new_vevent();
  icalcomponent_set_uid(event, uid.c_str());
  icalcomponent_set_dtstamp(event, CalendarTime(data.now));
  icalcomponent_set_summary(event, summary.c_str());
  icalcomponent_add_property(event, icalproperty_new_transp(ICAL_TRANSP_TRANSPARENT));
  if (!data.url.empty()) icalcomponent_add_property(event, icalproperty_new_url(data.url.c_str()));
  if (!owed.has_due()) {
    icalcomponent_set_dtstart(event, CalendarTime(data.now, /*whole_day=*/true));
    return event;
  }
  const absl::Time due = absl::FromUnixSeconds(owed.due().seconds());
  icalcomponent_set_dtstart(event, CalendarTime(due - absl::Minutes(30)));
  icalcomponent_set_dtend(event, CalendarTime(due));
  icalcomponent_add_component(event, AlarmADayBefore(summary));
  return event;
}

}  // namespace

std::string WriteCalendar(const CalendarData& data) {
  constexpr size_t kUidBytes = 16;
  const std::unique_ptr<icalcomponent, decltype(&icalcomponent_free)> calendar(
      icalcomponent_new_vcalendar(), icalcomponent_free);
  for (icalproperty* property :
       {icalproperty_new_version("2.0"), icalproperty_new_prodid("-//Muster//Muster//EN"),
        Extension("X-WR-CALNAME", data.campaign.name()), Extension("X-PUBLISHED-TTL", "PT1H")}) {
    icalcomponent_add_property(calendar.get(), property);
  }
  std::map<std::string, int> alike;
  for (const v1::Waiting& owed : data.owed) {
    // It holds no date, so a deadline that is moved moves its event.
    const std::string hash = Sha256(absl::StrCat(data.campaign.id(), "/", owed.seat(), "/",
                                                 owed.what(), "/", ++alike[owed.what()]));
    const std::string uid = absl::BytesToHexString(hash.substr(0, kUidBytes));
    icalcomponent_add_component(calendar.get(), EventFor(owed, uid, data));
  }
  const std::unique_ptr<char, decltype(&icalmemory_free_buffer)> text(
      icalcomponent_as_ical_string_r(calendar.get()), icalmemory_free_buffer);
  return text.get();
}

}  // namespace muster

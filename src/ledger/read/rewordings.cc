#include "ledger/read/rewordings.h"

#include <algorithm>
#include <list>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace muster::ledger {
namespace {

using ToldEvents = std::list<const v1::ShownEvent*>;

ToldEvents EventsWithSentences(const v1::ShownEntry& entry) {
  ToldEvents events;
  for (const v1::ShownEvent& event : entry.events()) {
    if (!event.sentence().empty()) events.push_back(&event);
  }
  return events;
}

// Takes out the first of `events` that has the same `field` as `like`. Null if none has.
const v1::ShownEvent* TakeAlike(const v1::ShownEvent& like, const auto& field, ToldEvents& events) {
  const auto found = std::ranges::find(events, std::invoke(field, like), field);
  if (found == events.end()) return nullptr;
  const v1::ShownEvent* event = *found;
  events.erase(found);
  return event;
}

v1::Rewording RewordingOf(const std::string& before, const std::string& after) {
  const std::vector<std::string> was = absl::StrSplit(before, ' ', absl::SkipEmpty());
  const std::vector<std::string> now = absl::StrSplit(after, ' ', absl::SkipEmpty());
  const auto [was_from, now_from] = std::ranges::mismatch(was, now);
  const auto [was_to, now_to] = std::mismatch(was.rbegin(), std::reverse_iterator(was_from),
                                              now.rbegin(), std::reverse_iterator(now_from));
  v1::Rewording rewording;
  rewording.set_lead(absl::StrJoin(was.begin(), was_from, " "));
  rewording.set_was(absl::StrJoin(was_from, was_to.base(), " "));
  rewording.set_now(absl::StrJoin(now_from, now_to.base(), " "));
  rewording.set_rest(absl::StrJoin(was_to.base(), was.end(), " "));
  return rewording;
}

}  // namespace

google::protobuf::RepeatedPtrField<v1::Rewording> RewordingsBetween(const v1::ShownEntry& before,
                                                                    const v1::ShownEntry& after) {
  ToldEvents gone = EventsWithSentences(before);
  ToldEvents come = EventsWithSentences(after);
  gone.remove_if([&](const v1::ShownEvent* event) {
    return TakeAlike(*event, &v1::ShownEvent::sentence, come) != nullptr;
  });

  google::protobuf::RepeatedPtrField<v1::Rewording> rewordings;
  for (const v1::ShownEvent* event : gone) {
    const v1::ShownEvent* other = TakeAlike(*event, &v1::ShownEvent::kind, come);
    rewordings.Add(RewordingOf(event->sentence(), other == nullptr ? "" : other->sentence()));
  }
  for (const v1::ShownEvent* event : come) rewordings.Add(RewordingOf("", event->sentence()));
  return rewordings;
}

}  // namespace muster::ledger

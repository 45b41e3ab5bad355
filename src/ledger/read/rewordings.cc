#include "ledger/read/rewordings.h"

#include <algorithm>
#include <list>
#include <span>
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

using Words = std::span<const std::string>;
using Rewordings = google::protobuf::RepeatedPtrField<v1::Rewording>;

// Takes the words that both begin with off their fronts.
Words TakeShared(Words& was, Words& now) {
  const Words shared = was.first(std::ranges::mismatch(was, now).in1 - was.begin());
  was = was.subspan(shared.size());
  now = now.subspan(shared.size());
  return shared;
}

// How many words of each come before the two agree again: for a few words, or to their ends. It
// looks only so far, since a note may be long.
std::pair<size_t, size_t> LengthsOfDifference(Words was, Words now) {
  constexpr size_t kAgreeing = 3;
  constexpr size_t kFurthest = 40;
  for (size_t total = 1; total <= kFurthest; ++total) {
    for (size_t gone = 0; gone <= std::min(total, was.size()); ++gone) {
      if (total - gone > now.size()) continue;
      Words a = was.subspan(gone);
      Words b = now.subspan(total - gone);
      if (TakeShared(a, b).size() >= kAgreeing || (a.empty() && b.empty()))
        return {gone, total - gone};
    }
  }
  return {was.size(), now.size()};
}

void AddRewordings(const std::string& before, const std::string& after, Rewordings& rewordings) {
  const std::vector<std::string> all_was = absl::StrSplit(before, ' ', absl::SkipEmpty());
  const std::vector<std::string> all_now = absl::StrSplit(after, ' ', absl::SkipEmpty());
  Words was = all_was;
  Words now = all_now;
  for (Words shared = TakeShared(was, now); !was.empty() || !now.empty();) {
    const auto [gone, come] = LengthsOfDifference(was, now);
    v1::Rewording& rewording = *rewordings.Add();
    rewording.set_lead(absl::StrJoin(shared, " "));
    rewording.set_was(absl::StrJoin(was.first(gone), " "));
    rewording.set_now(absl::StrJoin(now.first(come), " "));
    was = was.subspan(gone);
    now = now.subspan(come);
    shared = TakeShared(was, now);
    rewording.set_rest(absl::StrJoin(shared, " "));
  }
}

}  // namespace

google::protobuf::RepeatedPtrField<v1::Rewording> RewordingsBetween(const v1::ShownEntry& before,
                                                                    const v1::ShownEntry& after) {
  ToldEvents gone = EventsWithSentences(before);
  ToldEvents come = EventsWithSentences(after);
  gone.remove_if([&](const v1::ShownEvent* event) {
    return TakeAlike(*event, &v1::ShownEvent::sentence, come) != nullptr;
  });

  Rewordings rewordings;
  // That an acceptance stands in for a confirmation is told by its fate.
  if (before.verb() != after.verb() && !gone.empty() && !come.empty()) {
    gone.pop_front();
    come.pop_front();
  }
  for (const v1::ShownEvent* event : gone) {
    const v1::ShownEvent* other = TakeAlike(*event, &v1::ShownEvent::kind, come);
    AddRewordings(event->sentence(), other == nullptr ? "" : other->sentence(), rewordings);
  }
  for (const v1::ShownEvent* event : come) AddRewordings("", event->sentence(), rewordings);
  return rewordings;
}

}  // namespace muster::ledger

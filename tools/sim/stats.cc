#include "sim/stats.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/arguments.h"
#include "base/settings.h"
#include "text/english.h"

namespace muster::sim {
namespace {

void ExpectEvents(const std::string& part, const std::string& type, Stats::Counts& events) {
  const auto envelope = NewMessage(type);
  if (envelope == nullptr) return;  // A part may be settings alone.
  const google::protobuf::Descriptor& kinds = *envelope->GetDescriptor();
  for (int i = 0; i < kinds.field_count(); ++i) {
    events.try_emplace(absl::StrCat(part, "/", IdOf(*kinds.field(i))));
  }
}

void AppendCounts(const std::string& title, const Stats::Counts& counts, std::string& report) {
  if (counts.empty()) return;
  absl::StrAppend(&report, "\n", title, "\n");
  for (const auto& [name, count] : counts) {
    absl::StrAppendFormat(&report, "%11s  %s\n", Grouped(count), name);
  }
}

}  // namespace

std::string KindOf(const v1::ShownEvent& event) {
  // ".../muster.storm.v1.Event", or ".../muster.v1.Event".
  const std::vector<std::string> words = absl::StrSplit(event.payload().type_url(), '.');
  const bool own = event.payload().Is<v1::Event>();
  return absl::StrCat(own ? "ledger" : words[words.size() - 3], "/", event.kind());
}

void Stats::Expect(const v1::Settings& settings, const std::vector<std::string>& verbs) {
  for (const std::string& verb : verbs) commands.try_emplace(verb);
  ExpectEvents("ledger", "muster.v1.Event", events_by_play);
  for (const google::protobuf::Any& section : settings.sections()) {
    const std::string part = SectionName(section);
    ExpectEvents(part, absl::StrCat("muster.", part, ".v1.Event"), events_by_play);
  }
}

void Stats::Count(const v1::ShownEntry& entry, bool adjusted) {
  if (entry.has_record()) return;
  ++commands[entry.verb()];
  for (const v1::ShownOrder& order : entry.orders()) ++commands[order.verb()];
  for (const v1::ShownEvent& event : entry.events()) {
    ++(adjusted ? events_by_adjustment : events_by_play)[KindOf(event)];
    if (event.secret()) secret_events.insert(KindOf(event));
  }
}

std::vector<std::string> Stats::EventsNeverSeen() const {
  std::vector<std::string> never;
  for (const auto& [kind, count] : events_by_play) {
    if (count == 0 && !events_by_adjustment.contains(kind)) never.push_back(kind);
  }
  return never;
}

std::string Stats::Report() const {
  Counts played = events_by_play;
  std::erase_if(played, [](const auto& each) { return each.second == 0; });
  Counts only_adjusted = events_by_adjustment;
  std::erase_if(only_adjusted, [&](const auto& each) { return played.contains(each.first); });

  std::string report = absl::StrCat(muster::Count(campaigns, "campaign"), " and ",
                                    muster::Count(turns, "turn"), ": every check held.\n");
  AppendCounts("Commands", commands, report);
  AppendCounts("Events of play", played, report);
  AppendCounts("Events of the referee's adjustments alone", only_adjusted, report);
  AppendCounts("Corrections", corrections, report);
  AppendCounts("Endings by play alone", endings, report);
  AppendCounts("Endings of campaigns that the referee adjusted", adjusted_endings, report);
  const std::vector<std::string> never = EventsNeverSeen();
  absl::StrAppend(&report, "\nEvents that never occurred: ",
                  never.empty() ? "none" : absl::StrJoin(never, ", "), "\n");
  return report;
}

}  // namespace muster::sim

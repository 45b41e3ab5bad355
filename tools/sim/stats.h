// How often each thing happened, over any number of campaigns.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "muster/v1/log.pb.h"
#include "muster/v1/settings.pb.h"

namespace muster::sim {

struct Stats {
  using Counts = std::map<std::string, int64_t>;

  // Lists, at zero, every command and kind of event of the parts that `settings` have in use.
  void Expect(const v1::Settings& settings, const std::vector<std::string>& verbs);
  // `adjusted` says that the entry is a referee's posting, override or change of settings.
  void Count(const v1::ShownEntry& entry, bool adjusted);

  std::vector<std::string> EventsNeverSeen() const;
  std::string Report() const;

  int64_t campaigns = 0;
  int64_t turns = 0;
  Counts commands;
  // An event is known by its part and kind: `storm/move-rolled`.
  Counts events_by_play;
  Counts events_by_adjustment;
  std::set<std::string> secret_events;
  Counts corrections;
  Counts endings;  // By the way of winning, in campaigns that no referee adjusted.
  Counts adjusted_endings;
};

// `storm/move-rolled`; the ledger's own part is `ledger`.
std::string KindOf(const v1::ShownEvent& event);

}  // namespace muster::sim

// The rules as the reader of a forged archive's events. An input takes the place of one event of a
// simulated campaign, so that no time goes on replaying what came before it.
#include <set>
#include <span>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/arguments.h"
#include "fuzz/readers/readers.h"
#include "ledger/access/filter.h"
#include "ledger/log/log.h"
#include "ledger/log/position.h"
#include "rules/rulebook.h"
#include "sim/simulation.h"

namespace muster::fuzz {
namespace {

constexpr int kCommandsSimulated = 250;
constexpr size_t kEntriesReplayed = 4;

// The first event of its kind.
struct Site {
  std::shared_ptr<const ledger::Position> before;
  std::vector<v1::Entry> entries;  // Its own, and the next few.
  int event = 0;
};

Context AllSeeing(const ledger::Position& position, const v1::Entry& entry) {
  return position.ContextFor(ledger::TimeOf(entry), entry.actor(), {.sees_everything = true});
}

// Asks the rules all that an audit does.
bool Stands(const v1::Entry& entry, ledger::Position& position) {
  bool agrees = true;
  for (const v1::PlayEvent& event : entry.play().events()) {
    if (position.started()) {
      agrees &= position.game().AuditEvent(event, AllSeeing(position, entry)).empty();
    }
    std::vector<Description> described;
    if (!position.Apply(event, entry, &described).ok()) return false;
  }
  return position.game().AuditState(AllSeeing(position, entry)).empty() && agrees;
}

std::vector<v1::Entry> SimulatedPlay(const Preset& preset) {
  const sim::SimulationOptions options{.setup = {preset.id, preset.modules},
                                       .commands = kCommandsSimulated,
                                       .corrections = false,
                                       .quick = true};
  const auto campaign =
      Required(sim::SimCampaign::Create(rules::BuiltIn(), options.setup, /*seed=*/1));
  sim::Stats stats;
  Require(sim::PlayOut(*campaign, options, /*seed=*/1, stats).ok(), "a campaign can be simulated");
  const Archive copy = Required(campaign->ExportArchive());
  std::vector<v1::Entry> entries;
  for (const v1::ShownEntry& shown : Required(campaign->Timeline())) {
    Require(entries.emplace_back().ParseFromString(copy.entries[shown.number() - 1].ToString()),
            "it parses");
  }
  return entries;
}

void AddSites(std::span<const v1::Entry> play, std::vector<Site>& sites) {
  std::set<const google::protobuf::FieldDescriptor*> kinds;
  ledger::Position position(rules::BuiltIn());
  for (; !play.empty(); play = play.subspan(1)) {
    const auto before = std::make_shared<const ledger::Position>(position);
    const auto replayed = play.first(std::min(play.size(), kEntriesReplayed));
    const auto& events = play.front().play().events();
    for (int i = 0; i < events.size(); ++i) {
      if (!kinds.insert(ChosenMember(*Unpack(events[i].payload()))).second) continue;
      sites.push_back({before, {replayed.begin(), replayed.end()}, i});
    }
    Require(Stands(play.front(), position), "a simulated entry passes the audit");
  }
}

const std::vector<Site>& Sites() {
  static const auto* const kSites = [] {
    auto* sites = new std::vector<Site>;
    for (const Preset& preset : rules::BuiltIn().presets()) AddSites(SimulatedPlay(preset), *sites);
    return sites;
  }();
  return *kSites;
}

// The first line is the number of a site.
bool FeedEvent(const std::string& input) {
  const auto [line, payload] = SplitFirstLine(input);
  size_t number = 0;
  if (!absl::SimpleAtoi(line, &number) || number >= Sites().size()) return false;
  const Site& site = Sites()[number];
  v1::Entry forged = site.entries.front();
  forged.mutable_play()->mutable_events(site.event)->mutable_payload()->set_value(payload);
  ledger::Position position = *site.before;
  try {
    if (!Stands(forged, position)) return false;
    ledger::ShowView(position, ledger::TimeOf(forged), {.sees_everything = true});
    return std::ranges::all_of(std::span(site.entries).subspan(1),
                               [&](const v1::Entry& entry) { return Stands(entry, position); });
  } catch (const std::exception&) {
    return false;  // The audit makes it a fault, and the server an error.
  }
}

std::vector<std::string> EventSeeds() {
  std::vector<std::string> seeds;
  for (const Site& site : Sites()) {
    const v1::PlayEvent& event = site.entries.front().play().events(site.event);
    seeds.push_back(absl::StrCat(seeds.size(), "\n", event.payload().value()));
  }
  return seeds;
}

}  // namespace

Reader ReaderOfEvents() { return {"events", FeedEvent, EventSeeds}; }

}  // namespace muster::fuzz

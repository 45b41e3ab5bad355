// The simulator's checks hold for every rule system, under every mix of its modules.
#include <set>

#include "base/arguments.h"
#include "base/settings_file.h"
#include "conformance/setups.h"
#include "rules/rulebook.h"
#include "support/private_events.h"

namespace muster::sim {
namespace {

using EachSetup = testing::TestWithParam<sim::Setup>;

// Campaigns are cut off by commands, not turns, so that one with many seats takes no longer. One
// may end at once, as when one of two countries leaves, so they go on until enough has been played.
void ExpectToHoldFor(int64_t commands, const SimulationOptions& options, uint64_t first_seed) {
  Stats stats;
  const auto given = [&] {
    int64_t sum = 0;
    for (const auto& [verb, count] : stats.commands) sum += count;
    return sum;
  };
  const auto enough = [&] {
    return given() >= commands && stats.events_by_play["ledger/turn-began"] >= 2;
  };
  for (uint64_t i = 0; i < 20 && !enough(); ++i)
    ASSERT_TRUE(Played(options, first_seed + i, stats));
  EXPECT_TRUE(enough()) << stats.Report();
}

TEST_P(EachSetup, PassesTheAuditAfterEveryEntry) {
  ExpectToHoldFor(80, {.setup = GetParam(), .commands = 40, .audit_every_entry = true},
                  FirstSeedOf(GetParam()));
}

TEST_P(EachSetup, HoldsThroughALongerCampaign) {
  ExpectToHoldFor(160, {.setup = GetParam(), .commands = 160}, FirstSeedOf(GetParam()) + 2);
}

INSTANTIATE_TEST_SUITE_P(Conformance, EachSetup, testing::ValuesIn(EverySetup()),
                         testing::PrintToStringParamName());

using EachPreset = testing::TestWithParam<sim::Setup>;

// The verbs never given, and the events never seen that `preset` can cause.
std::vector<std::string> NotYetReached(const Stats& stats, const std::string& preset) {
  std::vector<std::string> missing = stats.EventsNeverSeen();
  if (preset == "storm-of-chaos") {  // No side leaves and no armies merge.
    for (const char* impossible :
         {"battles/side-left", "reserves/reserve-closed", "casualties/roster-merged"}) {
      std::erase(missing, impossible);
    }
  }
  if (preset == "grand-march") {  // No one leaves while orders are being given.
    std::erase(missing, "orders/excused");
  } else {  // No battle is reinforced, and no unit changes army.
    std::erase(missing, "battles/army-joined");
    std::erase(missing, "casualties/models-reassigned");
  }
  // These need a full roster to be in a battle, and only storm fights often enough to count on
  // that. The modules know no host, and the other systems' own tests play them.
  if (preset != "storm-of-chaos") {
    for (const char* rare :
         {"casualties/wounds-rolled", "casualties/item-used", "casualties/item-destroyed",
          "casualties/item-awaited", "casualties/item-replaced", "veterans/elite-lost"}) {
      std::erase(missing, rare);
    }
  }
  if (preset == "open") {  // A game has no armies, and is always played as one.
    for (const char* impossible :
         {"carried-over", "closed-early", "fallen-listed", "games-agreed", "games-proposed",
          "losses-posted", "losses-restated", "side-left", "volunteered"}) {
      std::erase(missing, std::string("battles/") + impossible);
    }
  }
  if (preset == "open") std::erase(missing, "club/script-failed");  // Its scripts are sound.
  // A further preset leaves its system's own verbs and events to the first, and must reach its
  // actions.
  const auto& presets = rules::BuiltIn().presets();
  const auto own = std::ranges::find(presets, preset, &Preset::id);
  const auto first = std::ranges::find(presets, own->system, &Preset::system);
  std::set<std::string> left_to_first;
  if (first != own) {
    missing.clear();
    const auto game = rules::BuiltIn().NewGame(ReadSettings(first->toml, presets).value()).value();
    for (const VerbInfo* verb : game->Verbs()) left_to_first.insert(verb->name);
  }
  if (preset == "baggage-train") {  // It has no accounts, and its seats never change.
    std::erase(missing, "ledger/adjusted");
    std::erase(missing, "ledger/seat-set");
  }
  // A choice is seldom awaited for long, and the systems' own tests move its deadline.
  for (const char* rare : {"conquest/deadline-moved", "march/deadline-moved"})
    std::erase(missing, rare);
  for (const auto& [verb, count] : stats.commands) {
    // These overrides need a moment between turns, and have a test of their own.
    if (count == 0 && !left_to_first.contains(verb) && verb != "add-module" && verb != "set-team")
      missing.push_back(verb);
  }
  for (const char* kind : {"amendments that change a command", "amendments that drop a command",
                           "amendments that insert a command", "amendments that replace dice",
                           "amendments of several edits"}) {
    if (first == own && !stats.corrections.contains(kind)) missing.emplace_back(kind);
  }
  if (preset == "baggage-train") std::erase(missing, "amendments that replace dice");
  return missing;
}

// A simulation undoes the first uses of each verb and gives them again, several times over. So it
// is enough to play until nothing is left.
TEST_P(EachPreset, ReachesEveryEventAndUndoesEveryVerb) {
  std::vector<sim::Setup> setups = VariantsOf(GetParam());
  if (setups.empty()) setups.push_back(GetParam());
  Stats stats;
  const auto missing = [&] { return NotYetReached(stats, GetParam().preset); };
  for (uint64_t seed = 1; seed <= 120 && (seed == 1 || !missing().empty()); ++seed) {
    const SimulationOptions options{
        .setup = setups[seed % setups.size()],
        .commands = 400,
        .quick = true,
        // Its referee can add and remove countries at any time, which ends most battles unplayed.
        .quiet_referee = GetParam().preset == "hex-conquest"};
    ASSERT_TRUE(Played(options, seed, stats));
  }
  RecordProperty("campaigns", static_cast<int>(stats.campaigns));
  EXPECT_THAT(missing(), testing::IsEmpty())
      << "add a variant to setups.cc under which random play reaches them";
  EXPECT_THAT(stats.secret_events, testing::IsSubsetOf(test::PrivateEvents()))
      << "list them there, and give each a pair in tests/server/secrecy/secret_pairs.cc";
}

void Override(const SimCampaign& campaign, const std::string& verb,
              const std::map<std::string, std::string>& fields) {
  v1::Order order;
  order.set_verb(verb);
  for (const auto& [key, value] : fields) *order.add_arguments() = MakeArgument(key, value);
  EXPECT_EQ(Submit(campaign.referee(), order, /*override=*/true).status(), absl::OkStatus());
}

TEST(Conformance, HoldsAfterModulesAndTeamsAreAddedBetweenTurns) {
  for (const sim::Setup& setup :
       {sim::Setup{"storm-of-chaos"}, sim::Setup{"hex-conquest"},
        sim::Setup{.preset = "grand-march", .without = {"casualties", "veterans", "weather"}}}) {
    SCOPED_TRACE(setup.preset);
    Stats stats;
    const auto campaign =
        Played({.setup = setup, .turns = 1, .corrections = false, .quick = true}, 1, stats);
    ASSERT_TRUE(campaign);
    v1::RewindRequest back;  // It stops once the next turn has begun.
    back.set_to_turn(2);
    back.set_reason("To be between turns");
    ASSERT_EQ(campaign->referee().session.Rewind(back).status(), absl::OkStatus());
    for (const char* module : {"casualties", "veterans", "weather"})
      Override(*campaign, "add-module", {{"module", module}});
    if (setup.preset == "hex-conquest") {
      for (const char* seat : {"north", "south"})
        Override(*campaign, "set-team", {{"country", seat}, {"team", "Order"}});
    }
    EXPECT_EQ(PlayOut(*campaign, {.setup = setup, .commands = 150, .quick = true}, 2, stats),
              absl::OkStatus());
  }
}

TEST_P(EachPreset, PlaysTheSameCampaignForTheSameSeed) {
  const auto fingerprint = [](uint64_t seed) {
    Stats stats;
    const auto campaign = Played({.setup = GetParam(), .commands = 30}, seed, stats);
    return campaign ? campaign->ExportArchive().value().fingerprint : "";
  };
  const std::string first = fingerprint(1);
  EXPECT_EQ(fingerprint(1), first);
  EXPECT_NE(fingerprint(2), first);
}

INSTANTIATE_TEST_SUITE_P(Conformance, EachPreset, testing::ValuesIn(WholePresets()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace muster::sim

// The check of what players read, and how the sentences of random play read with plural names.
#include "sim/checks/wording.h"

#include <regex>

#include "conformance/setups.h"
#include "muster/refusal.h"

namespace muster::sim {
namespace {

std::string FaultIn(const char* sentence) { return WordingCheck().FaultIn(sentence).value_or(""); }

TEST(WordingCheck, FindsIdsPathsSyntaxAndLibraryErrors) {
  EXPECT_EQ(FaultIn("Losses.0.points cannot be -5"), R"(the field path "Losses.0.points")");
  EXPECT_EQ(FaultIn("play the battle at Kislev (kislev-turn-2)"), R"(the id "kislev-turn-2")");
  EXPECT_EQ(FaultIn("forced=1 would finish it"), R"(the command syntax "forced=1")");
  for (const char* sentence : {"game_turn cannot be 0", "The referee adjusted reserve:chaos.",
                               "try muster status", "the same with --dice", "INVALID_ARGUMENT",
                               "std::bad_alloc", "attempt to index a nil value"}) {
    EXPECT_NE(FaultIn(sentence), "") << sentence;
  }
}

TEST(WordingCheck, PassesPlainEnglish) {
  for (const char* sentence :
       {"Points in row 1 of the losses cannot be -5.", "The Reiksguard muster at Altdorf.",
        "Ada's team-mate rolls 2D6-1: 12.5 VP, by 2027-03-14 (0304)."}) {
    EXPECT_EQ(FaultIn(sentence), "");
  }
}

TEST(WordingCheck, KnowsTheIdsOfAViewAndLeavesUsersTheirOwnWords) {
  v1::View view;
  v1::Seat& seat = *view.add_seats();
  seat.set_id("empire");
  seat.set_name("the Empire");
  WordingCheck check;
  check.LearnIds(view);
  EXPECT_EQ(check.FaultIn("It is the Empire's go."), std::nullopt);
  EXPECT_EQ(check.FaultIn("It is empire's go."), R"(the id "empire")");
  check.Allow(R"(says = "Roll on the well-known table, at odds=3.")");
  EXPECT_EQ(check.FaultIn("Well-known odds=3!"), std::nullopt);
}

TEST(WordingCheck, ReadsAHintUnlessItIsMarkedAsACommand) {
  WordingCheck check;
  check.Read(Refuse("NO", "it is not your go").TryTyping("muster status"));
  EXPECT_EQ(check.Verdict(), absl::OkStatus());
  check.Read(Refuse("NO", "it is not your go").Try("muster status"));
  EXPECT_THAT(std::string(check.Verdict().message()), testing::HasSubstr("in: muster status"));
}

class PluralNames : public testing::TestWithParam<sim::Setup> {};

TEST_P(PluralNames, TakePluralVerbsAndAPlainApostrophe) {
  SimulationOptions options{
      .setup = GetParam(), .commands = 300, .corrections = false, .quick = true};
  options.setup.settings = {"seats.0.name=the Hill Dwarves", "seats.1.name=the Sea Elves"};
  const std::regex subject("Dwarves|Elves");
  const std::regex singular(R"(ves's|The \w+ (Dwarves|Elves) (\w*[^s\W]s|\w+ its|\w+ itself)\b)");
  int sentences = 0;
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    Stats stats;
    const std::unique_ptr<SimCampaign> campaign = Played(options, seed, stats);
    ASSERT_TRUE(campaign);
    const std::vector<v1::ShownEntry> timeline = campaign->Timeline().value();
    for (const v1::ShownEntry& entry : timeline) {
      if (std::regex_search(entry.summary(), subject)) ++sentences;
      EXPECT_FALSE(std::regex_search(entry.summary(), singular)) << entry.summary();
    }
  }
  EXPECT_GT(sentences, 0);
}

INSTANTIATE_TEST_SUITE_P(Conformance, PluralNames, testing::ValuesIn(WholePresets()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace muster::sim

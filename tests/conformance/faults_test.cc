// Each of the simulator's checks fails when the rules break what it guards.
#include "conformance/faulty_game.h"
#include "conformance/setups.h"
#include "rules/rulebook.h"
#include "sim/checks/invariants.h"

namespace muster::sim {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// What is said of the first campaign to fail.
std::string ComplaintAbout(Flaw flaw, uint64_t campaigns = 40) {
  const std::unique_ptr<Rulebook> rulebook = RulebookWith(flaw);
  const SimulationOptions options{.setup = {"storm-of-chaos", {"reserves"}}, .commands = 70};
  Stats stats;
  for (uint64_t seed = 1; seed <= campaigns; ++seed) {
    const auto campaign = SimCampaign::Create(*rulebook, options.setup, seed);
    const absl::Status played = PlayOut(*campaign.value(), options, seed, stats);
    if (!played.ok()) return std::string(played.message());
  }
  return "";
}

TEST(FaultyRules, PassWithNoFaultPutIn) { EXPECT_EQ(ComplaintAbout(Flaw::kNone, 3), ""); }

TEST(FaultyRules, FailWhenFormsAndDecisionsDisagree) {
  EXPECT_THAT(ComplaintAbout(Flaw::kRefusesWhatItOffers), HasSubstr("refused: it is not allowed"));
  EXPECT_THAT(ComplaintAbout(Flaw::kOffersWhatIsUnavailable),
              HasSubstr("from its form's offers, and it has a problem"));
  EXPECT_THAT(ComplaintAbout(Flaw::kOffersNoChoices), HasSubstr("no value for it"));
  EXPECT_THAT(ComplaintAbout(Flaw::kFormsForetellNoRefusal), HasSubstr("no problem"));
}

TEST(FaultyRules, FailWhenASentenceIsNotForPlayers) {
  EXPECT_THAT(ComplaintAbout(Flaw::kShowsAnId), HasSubstr("the id \"kislev-turn-2\""));
  EXPECT_THAT(ComplaintAbout(Flaw::kRefusesWithAFieldPath),
              HasSubstr("the field path \"losses.0.points\""));
}

TEST(FaultyRules, FailWhenARefusalChangesTheGame) {
  EXPECT_THAT(ComplaintAbout(Flaw::kRefusalLeavesATrace),
              HasSubstr("which was not carried out, left another digest"));
}

TEST(FaultyRules, FailWhenAReplayDiffersFromTheLiveGame) {
  EXPECT_THAT(ComplaintAbout(Flaw::kDecidesWithoutAnEvent), HasSubstr("the audit's replay check"));
}

TEST(FaultyRules, FailWhenASnapshotDiffersFromAReplay) {
  EXPECT_THAT(ComplaintAbout(Flaw::kLosesStateInASnapshot), HasSubstr("a restored snapshot"));
}

TEST(FaultyRules, FailWhenAnUndoIsNotWhole) {
  EXPECT_THAT(ComplaintAbout(Flaw::kUndoLeavesATrace),
              ContainsRegex("(an undo|not carried out,) left another digest"));
  EXPECT_THAT(ComplaintAbout(Flaw::kDecidesOtherwiseAfterUndo),
              HasSubstr("the same command after an undo left"));
}

TEST(FaultyRules, FailWhenTheBooksAreWrong) {
  EXPECT_THAT(ComplaintAbout(Flaw::kPaysDouble), HasSubstr("the audit's game check"));
  EXPECT_THAT(ComplaintAbout(Flaw::kPostsOneSide), HasSubstr("an event that cannot stand"));
}

TEST(FaultyRules, FailWhenTheTurnCannotMoveOn) {
  EXPECT_THAT(ComplaintAbout(Flaw::kWaitsForNobody), HasSubstr("waits for nobody"));
  EXPECT_THAT(ComplaintAbout(Flaw::kWaitsForTheImpossible), HasSubstr("no form lets them"));
}

TEST(FaultyRules, FailWhenAnAmendmentDiffersFromPlayingItRight) {
  EXPECT_THAT(ComplaintAbout(Flaw::kAmendsWrongly),
              ContainsRegex("beside a replay from the start|repeated from the start"));
}

TEST(FaultyRules, AreReportedWithTheCommandThatRepeatsThem) {
  EXPECT_THAT(ComplaintAbout(Flaw::kThrows),
              testing::EndsWith("no such army\nRepeat it with: muster-sim --preset storm-of-chaos "
                                "--with reserves --seeds 1 --turns 30 --commands 70"));
}

// No rules can make the ledger's totals drift, so the postings that they are held against do.
TEST(BooksCheck, FailsWhenTotalsAreNotTheirPostings) {
  const auto campaign =
      SimCampaign::Create(rules::BuiltIn(), {"storm-of-chaos", {"reserves"}}, 1).value();
  Observation observation = campaign->Observe().value();
  EXPECT_EQ(CheckBooks(*campaign, observation, {}), absl::OkStatus());
  observation.totals["reserve:chaos"] += 175;
  EXPECT_EQ(CheckBooks(*campaign, observation, {}).message(),
            "reserve:chaos differs from its postings by 175");
}

}  // namespace
}  // namespace muster::sim

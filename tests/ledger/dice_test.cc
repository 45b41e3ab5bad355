// Labelled dice: nobody can retry for a better roll, or learn one without making it.
#include "crypto/crypto.h"
#include "ledger/fixture.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::vector<int> FacesIn(const v1::SubmitResponse& reply) {
  std::vector<int> faces;
  for (const v1::ShownEntry& entry : reply.entries()) {
    for (const v1::Roll& roll : entry.rolls()) {
      faces.insert(faces.end(), roll.faces().begin(), roll.faces().end());
    }
  }
  return faces;
}

// Twelve dice, so that two lots agree by chance once in two billion.
std::vector<int> TwelveRaids(ToyCampaign& fixture) {
  std::string lines = "raid --as=red";
  for (int i = 1; i < 12; ++i) lines += "; raid --as=red";
  return FacesIn(Must(fixture.Try("owner", lines)));
}

TEST(Dice, AnyoneCanCheckThemOnceTheSeedIsRevealed) {
  ToyCampaign fixture;
  const v1::Roll open = fixture.Do("red", "spend amount=1 gamble=true").rolls(0);
  const v1::Roll secret = fixture.Do("red", "scout").rolls(0);
  EXPECT_EQ(open.label(), "turn 1 / red / 1");
  const v1::Seeded published = fixture.Entry(2, "blue").record().seeded();

  const v1::Seeded rotated = Must(fixture.As("owner").RotateSeeds({})).entries(0).record().seeded();
  ASSERT_EQ(rotated.revealed_size(), 1);
  EXPECT_EQ(Sha256(rotated.revealed(0).seed()), published.public_seed_hash());
  EXPECT_EQ(FacesFor(rotated.revealed(0).seed(), open.label(), {2, 6}), Items(open.faces()));
  EXPECT_EQ(fixture.Do("red", "raid").rolls(0).seeded_at(), 9);

  const v1::Closed closed =
      Must(fixture.As("owner").CloseCampaign({})).entries(0).record().closed();
  ASSERT_EQ(closed.revealed_size(), 3);
  EXPECT_EQ(Sha256(closed.revealed(0).seed()), published.private_seed_hash());
  EXPECT_EQ(FacesFor(closed.revealed(0).seed(), secret.label(), kD6), Items(secret.faces()));
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(Dice, EachTurnsRollsCanBeCheckedAsTheNextBegins) {
  ToyCampaign fixture;
  for (int turn = 1; turn <= 3; ++turn) {
    const v1::Roll roll = fixture.Do("red", "spend amount=1 gamble=true").rolls(0);
    const v1::Seeded published = fixture.Entry(roll.seeded_at(), "blue").record().seeded();
    const auto preview = Must(fixture.Try("owner", "begin-turn", "validate_only: true"));
    EXPECT_EQ(preview.entries(1).record().seeded().revealed(0).seed(), "");
    fixture.Do("owner", "begin-turn");
    const v1::Seeded next = fixture.Entry(fixture.Head(), "blue").record().seeded();
    ASSERT_EQ(next.revealed_size(), 1);
    EXPECT_EQ(Sha256(next.revealed(0).seed()), published.public_seed_hash());
    EXPECT_EQ(FacesFor(next.revealed(0).seed(), roll.label(), {2, 6}), Items(roll.faces()));
    EXPECT_NE(next.public_seed_hash(), published.public_seed_hash());
  }
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(Dice, ARewindListsTheRollsThatHaveBeenSeen) {
  ToyCampaign fixture("referee=playing");
  const v1::Roll roll = fixture.Do("red", "spend amount=1 gamble=true").rolls(0);  // #7
  fixture.Do("red", "spend amount=1");
  fixture.Do("red", "scout");  // A private roll.
  const v1::RewindResponse preview = fixture.RewindTo(6, "validate_only: true");
  ASSERT_EQ(preview.seen_size(), 1);
  EXPECT_EQ(preview.seen(0).entry(), 7);
  EXPECT_THAT(preview.seen(0).rolls(), ElementsAre(SameProto(roll)));
}

TEST(Dice, NoPreviewShowsASeed) {
  ToyCampaign fixture;
  const Session owner = fixture.As("owner");
  const std::string previews =
      Must(owner.RotateSeeds(Text("validate_only: true"))).SerializeAsString() +
      Must(owner.CloseCampaign(Text("validate_only: true"))).SerializeAsString() +
      fixture.RewindTo(1, "reroll: true validate_only: true").SerializeAsString();
  const Archive copy = Must(owner.ExportArchive({}));
  ASSERT_EQ(copy.seeds.size(), 2);
  for (const std::string& seed : copy.seeds) EXPECT_THAT(previews, Not(HasSubstr(seed)));
}

TEST(Dice, TheSameActionAfterARewindGetsTheSameDice) {
  ToyCampaign fixture;
  const std::vector<int> first = TwelveRaids(fixture);
  fixture.RewindTo(6);
  Must(fixture.As("owner").RotateSeeds({}));
  fixture.Restart();
  EXPECT_EQ(TwelveRaids(fixture), first);
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(Dice, ARerollForgetsVoidRollsAndKeepsTheRest) {
  ToyCampaign fixture;
  fixture.Do("owner", "raid --as=blue --dice=6");  // #7
  const std::vector<int> first = TwelveRaids(fixture);
  EXPECT_TRUE(fixture.RewindTo(7, "reroll: true").entries(1).record().has_seeded());
  EXPECT_NE(TwelveRaids(fixture), first);
  fixture.RewindTo(6);
  EXPECT_EQ(fixture.Do("blue", "raid").rolls(0).repeats(), 7);
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(Dice, OnlyARefereeMayTypeOtherFacesAndTheLatestStand) {
  ToyCampaign fixture("physical_dice=anyone");
  fixture.Do("red", "raid --dice=1");  // #7
  fixture.RewindTo(6);
  EXPECT_EQ(Reason(fixture.Try("red", "raid --dice=6")), "ALREADY_ROLLED");
  EXPECT_EQ(fixture.Do("red", "raid --dice=1").rolls(0).repeats(), 7);
  fixture.RewindTo(6);
  EXPECT_EQ(fixture.Do("owner", "raid --as=red --dice=5").rolls(0).typed_by(), "owner");
  fixture.RewindTo(6);
  EXPECT_EQ(fixture.Do("red", "raid").rolls(0).faces(0), 5);

  fixture.RewindTo(7);  // Restoring an entry makes its roll the latest.
  fixture.RewindTo(6);
  EXPECT_EQ(fixture.Do("red", "raid").rolls(0).faces(0), 1);
  fixture.RewindTo(6);
  EXPECT_EQ(fixture.Do("red", "spend gamble=true").rolls(0).repeats(), 0) << "2D6 are other dice";
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

TEST(Dice, ReplayNeverRolls) {
  ToyCampaign fixture;
  const v1::ShownEntry raid = fixture.Do("red", "raid");
  fixture.Do("blue", "duel");
  fixture.rules.quirks.loot_bonus = 50;
  fixture.rules.quirks.decisions = 0;
  fixture.Restart();
  EXPECT_THAT(fixture.Entry(7), SameProto(raid));
  EXPECT_EQ(fixture.Balance("reserve:red"), 110 + raid.rolls(0).faces(0));
  Must(fixture.As("red").GetView(Text("at {entry: 7}")));
  EXPECT_THAT(fixture.Faults(), IsEmpty());
  EXPECT_EQ(fixture.rules.quirks.decisions, 0);
}

TEST(Dice, TypedOnesMustCoverTheCommandExactly) {
  ToyCampaign fixture;
  const v1::Refusal few =
      DetailOf(fixture.Try("owner", "spend gamble=true --as=red --dice=3").status());
  EXPECT_EQ(few.reason(), "TOO_FEW_DICE");
  EXPECT_EQ(few.next_roll().count(), 2);
  EXPECT_THAT(few.next_roll().faces(), ElementsAre(3));
  EXPECT_EQ(DetailOf(fixture.Try("owner", "duel --as=red --dice=2,2").status()).next_roll().label(),
            "turn 1 / red / 1 / round 2 / attack");
  EXPECT_EQ(Reason(fixture.Try("owner", "raid --as=red --dice=")), "TOO_FEW_DICE");
  EXPECT_EQ(Reason(fixture.Try("owner", "raid --as=red --dice=1,2")), "TOO_MANY_DICE");
  EXPECT_EQ(Reason(fixture.Try("owner", "raid --as=red --dice=7")), "IMPOSSIBLE_DIE");
  EXPECT_EQ(Reason(fixture.Try("owner", "raid --as=red --dice=0")), "IMPOSSIBLE_DIE");
  EXPECT_EQ(fixture.Head(), 6);
  EXPECT_EQ(fixture.Do("owner", "duel --as=red --dice=2,2,6,1").summary(), "red dueled 5.");
}

TEST(Dice, TheSettingSaysWhoMayType) {
  ToyCampaign usual;
  usual.Invite(Text("role: ROLE_REFEREE seat: 'red'"));
  EXPECT_EQ(Reason(usual.Try("red", "raid --dice=6")), "NO_TYPED_DICE");
  EXPECT_EQ(Reason(usual.Try("referee", "raid --dice=6")), "OWN_DICE");
  Must(usual.As("referee").Unseal(Text("reason: 'to act for blue'")));
  EXPECT_EQ(Reason(usual.Try("referee", "duel --as=blue --dice=1,6")), "OWN_DICE");
  EXPECT_EQ(Reason(usual.Try("referee", "raid --as=blue --dice=1")), "OK");
  ToyCampaign never("physical_dice=never");
  EXPECT_EQ(Reason(never.Try("owner", "raid --as=red --dice=6")), "NO_TYPED_DICE");
  ToyCampaign anyone("physical_dice=anyone");
  EXPECT_EQ(Reason(anyone.Try("red", "pray --dice=6")), "SECRET_ROLL");
  EXPECT_EQ(Reason(anyone.Try("red", "expose --dice=")), "DICE_WITH_REVEAL");
  EXPECT_EQ(Reason(anyone.Try("red", "scout --dice=6")), "OK");
}

TEST(Dice, ADryRunStopsBeforeTheFirstRollOrReveal) {
  ToyCampaign fixture;
  fixture.Do("blue", "plot word=ambush");
  const auto preview = [&](const std::string& lines) {
    v1::SubmitResponse reply = Must(fixture.Try("red", lines, "validate_only: true"));
    EXPECT_TRUE(reply.stopped()) << lines;
    EXPECT_THAT(FacesIn(reply), IsEmpty());
    return reply;
  };
  const v1::SubmitResponse gamble = preview("spend amount=5 gamble=true");
  EXPECT_EQ(gamble.entries(0).summary(), "red spent 5.");
  EXPECT_EQ(gamble.next_roll().label(), "turn 1 / red / 1");
  EXPECT_THAT(gamble.next_roll().faces(), IsEmpty());
  EXPECT_TRUE(preview("duel").has_next_roll());
  EXPECT_FALSE(preview("pray").has_next_roll());
  EXPECT_THAT(preview("expose").DebugString(), Not(HasSubstr("ambush")));
}

TEST(Dice, OnlyTheLastOfABatchMayDrawOrReveal) {
  ToyCampaign fixture;
  // Whether 114 can be spent would tell whether the raid rolled 4 or more.
  EXPECT_EQ(Reason(fixture.Try("red", "raid; spend amount=114")), "NOT_LAST_IN_BATCH");
  EXPECT_EQ(Reason(fixture.Try("red", "expose; spend amount=1")), "NOT_LAST_IN_BATCH");
  EXPECT_EQ(Reason(fixture.Try("red", "spend amount=1; raid")), "OK");
  EXPECT_EQ(Reason(fixture.Try("owner", "raid --as=red; expose --as=red; begin-turn")), "OK");
}

TEST(Dice, TheReportCountsEachRollOnceWithVoidOnesApart) {
  ToyCampaign fixture;
  for (int i = 0; i < 10; ++i) fixture.Do("owner", "raid --as=red --dice=6");  // #7 to #16
  fixture.Do("owner", "raid --as=blue --dice=2; raid --as=blue --dice=3");
  fixture.RewindTo(16);
  fixture.Do("blue", "raid");  // The 2 again.
  fixture.Do("red", "scout");

  std::vector<std::string> lines;
  const v1::ReportDiceResponse report = Must(fixture.As("blue").ReportDice({}));
  for (const v1::DiceTally& tally : report.tallies()) {
    lines.push_back(absl::StrCat(tally.seat(), tally.voided() ? " void " : " ", tally.total()));
  }
  EXPECT_THAT(lines, ElementsAre("blue 2", "blue void 3", "red 60"));
  EXPECT_THAT(report.tallies(0).verdict(), HasSubstr("too few to judge"));
  EXPECT_THAT(report.tallies(2).verdict(), HasSubstr("unusually high"));
  EXPECT_THAT(report.tallies(2).faces(), ElementsAre(0, 0, 0, 0, 0, 10));
  EXPECT_EQ(Must(fixture.As("red").ReportDice({})).tallies_size(), 4);
}

}  // namespace
}  // namespace muster

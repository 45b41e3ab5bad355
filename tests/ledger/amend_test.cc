// Amendments and adjustments.
#include "ledger/fixture.h"
#include "muster/limits.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

absl::StatusOr<v1::AmendResponse> Amend(ToyCampaign& fixture, int64_t entry,
                                        const std::string& more) {
  return fixture.As("owner").Amend(Text("entry: ", entry, " reason: 'mistyped' ", more));
}

absl::StatusOr<v1::AdjustResponse> Adjust(ToyCampaign& fixture, const std::string& change) {
  return fixture.As("owner").Adjust(Text("reason: 'owed' ", change));
}

std::string Change(const std::string& key, const std::string& value) {
  return absl::StrCat("changes {key: '", key, "' value: '", value, "'} ");
}

std::vector<std::string> Fates(const v1::AmendResponse& reply) {
  std::vector<std::string> fates;
  for (const v1::Consequence& consequence : reply.consequences()) {
    fates.push_back(absl::StrCat(consequence.entry(), " ", v1::Fate_Name(consequence.fate())));
  }
  return fates;
}

void PlayOn(ToyCampaign& fixture) {
  fixture.Do("red", "raid");
  fixture.Do("owner", "begin-turn");
  fixture.Do("blue", "duel");
  fixture.Do("red", "plot word=north; spend amount=7 gamble=true");
}

TEST(Amend, EqualsPlayingTheCorrectedCommandsWithTheSameDice) {
  ToyCampaign slipped;
  slipped.Do("red", "spend amount=100 --note=pikes --attach=list");
  PlayOn(slipped);
  Must(slipped.As("owner").RotateSeeds({}));
  const std::string before = slipped.Digest();
  slipped.seconds += 999;
  const v1::AmendResponse amended = Must(Amend(slipped, 7, Change("amount", "10")));
  ToyCampaign right;
  right.Do("red", "spend amount=10 --note=pikes --attach=list");
  PlayOn(right);

  EXPECT_EQ(slipped.Digest(), right.Digest());
  EXPECT_THAT(Fates(amended), ElementsAre("7 FATE_CHANGED"));
  EXPECT_EQ(amended.consequences(0).before(), "red spent 100.");
  EXPECT_EQ(amended.consequences(0).after(), "red spent 10.");
  const v1::ShownEntry& stand_in = amended.entries(1);
  EXPECT_EQ(stand_in.replaces(), 7);
  EXPECT_EQ(stand_in.actor().member(), "red");
  EXPECT_THAT(stand_in.time(), SameProto(slipped.Entry(7).time()));
  EXPECT_EQ(stand_in.note(), "pikes");
  EXPECT_EQ(stand_in.attachments_size(), 1);
  EXPECT_EQ(Must(slipped.As("blue").GetStatement(Text("account: 'reserve:red'"))).lines(2).what(),
            "spent (amended in #15: mistyped)");
  EXPECT_THAT(slipped.Faults(), IsEmpty());

  slipped.RewindTo(amended.entries(0).record().amended().from());
  EXPECT_EQ(slipped.Digest(), before);
}

TEST(Amend, ThatChangesNothingIsRefusedAndOneThatIsReversedLeavesTheDigest) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10");
  PlayOn(fixture);
  fixture.Do("blue", "contest word=unfair");
  Must(Adjust(fixture, "posting {account: 'cp:red' amount: 2}"));
  Must(Adjust(fixture, "settings {" + Change("income", "3") + "}"));
  Must(Adjust(fixture, "override {verb: 'crown' arguments {key: 'word' value: 'red'}}"));
  const std::string digest = fixture.Digest();
  EXPECT_EQ(Reason(Amend(fixture, 7, Change("amount", "10"))), "NO_CHANGE");
  const int64_t changed = Must(Amend(fixture, 7, Change("amount", "9"))).entries(1).number();
  Must(Amend(fixture, changed, Change("amount", "10")));
  EXPECT_EQ(fixture.Digest(), digest);
  EXPECT_EQ(Must(fixture.As("red").ListDisputes({})).disputes_size(), 1);
}

TEST(Amend, IsBlockedUntilACommandThatBecomesInvalidIsNamed) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10; spend amount=90; spend amount=5");
  const std::string change = Change("amount", "30");
  const v1::AmendResponse preview = Must(Amend(fixture, 7, change + "validate_only: true"));
  EXPECT_TRUE(preview.blocked());
  EXPECT_THAT(Fates(preview), ElementsAre("7 FATE_CHANGED", "8 FATE_REFUSED"));
  EXPECT_EQ(preview.consequences(1).refusal().reason(), "TOO_POOR");
  EXPECT_THAT(DetailOf(Amend(fixture, 7, change).status()).hint(), HasSubstr("--drop-later 8"));
  EXPECT_EQ(fixture.Head(), 9);

  EXPECT_THAT(Fates(Must(Amend(fixture, 7, change + "drop_later: 8"))),
              ElementsAre("7 FATE_CHANGED", "8 FATE_DROPPED"));
  EXPECT_EQ(fixture.Balance("reserve:red"), 75);
}

TEST(Amend, TurnsAConfirmationOfWhatChangedIntoAnAcceptance) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=1; report amount=100");  // #7, #8
  fixture.Do("blue", "confirm");
  EXPECT_THAT(Fates(Must(Amend(fixture, 7, "drop: true validate_only: true"))),
              ElementsAre("7 FATE_DROPPED"));
  const v1::AmendResponse amended = Must(Amend(fixture, 8, Change("amount", "10")));
  EXPECT_THAT(Fates(amended), ElementsAre("8 FATE_CHANGED", "9 FATE_ACCEPTED"));
  EXPECT_EQ(amended.entries(2).verb(), "accept");
  EXPECT_EQ(amended.entries(2).actor().member(), "owner");
  EXPECT_EQ(fixture.Balance("reserve:red"), 99);
  const auto statement = Must(fixture.As("blue").GetStatement(Text("account: 'reserve:red'")));
  EXPECT_EQ(statement.lines(2).what(), "spent");
  EXPECT_THAT(statement.lines(3).what(), HasSubstr("(amended in #10: mistyped)"));
}

TEST(Amend, PreviewsNoRollThatWasNeverMade) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10");
  const std::string change = Change("gamble", "true");
  const v1::AmendResponse preview = Must(Amend(fixture, 7, change + "validate_only: true"));
  EXPECT_TRUE(preview.stopped());
  EXPECT_FALSE(preview.has_change());
  EXPECT_THAT(Fates(preview), ElementsAre("7 FATE_UNDECIDED"));
  EXPECT_EQ(preview.consequences(0).next_roll().label(), "turn 1 / red / 1");

  EXPECT_EQ(Reason(Amend(fixture, 7, change + "dice: [6]")), "TOO_FEW_DICE");
  EXPECT_EQ(Reason(Amend(fixture, 7, change + "dice: [6, 5, 4]")), "TOO_MANY_DICE");
  Must(Amend(fixture, 7, change + "dice: [6, 5]"));
  EXPECT_EQ(fixture.Balance("reserve:red"), 111);
}

TEST(Amend, PreviewsEveryCommandThatANewRollPutsAtRisk) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10; spend amount=1; report amount=20");
  fixture.Do("blue", "confirm");
  const v1::AmendResponse preview =
      Must(Amend(fixture, 7, Change("gamble", "true") + "drop_later: 8 validate_only: true"));
  EXPECT_THAT(Fates(preview), ElementsAre("7 FATE_UNDECIDED", "8 FATE_DROPPED", "9 FATE_UNDECIDED",
                                          "10 FATE_UNDECIDED"));
  EXPECT_EQ(preview.consequences(2).before(), fixture.Entry(9).summary());
  EXPECT_FALSE(preview.consequences(2).has_next_roll());
}

TEST(Amend, HasAReplyThatFitsAGrpcMessageHoweverLongItIs) {
  constexpr int kCommands = 250;
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10");
  for (int i = 0; i < kCommands; ++i) {
    fixture.Do("red", "plot word=north --note=" + std::string(limits::kNoteBytes, 'x'));
  }
  const v1::AmendResponse amended = Must(Amend(fixture, 7, Change("amount", "5")));
  EXPECT_LT(amended.ByteSizeLong(), 2 * limits::kPageBytes);
  EXPECT_EQ(amended.entries(1).replaces(), 7);
  EXPECT_EQ(amended.entries().rbegin()->replaces(), 7 + kCommands);
  EXPECT_EQ(amended.entries().rbegin()->number(), fixture.Head());
}

TEST(Amend, DropsNothingUnnamedAfterANewRollAndKeepsThatRoll) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10; spend amount=100");
  const std::string digest = fixture.Digest();
  // 60 and 2D6 cannot pay for #8.
  const std::string change = Change("amount", "50") + Change("gamble", "true");
  const absl::Status blocked = Amend(fixture, 7, change + "request_id: 'a'").status();
  EXPECT_EQ(DetailOf(blocked).reason(), "AMENDMENT_BLOCKED");
  EXPECT_THAT(blocked.message(), HasSubstr("#8 would no longer stand"));
  EXPECT_EQ(fixture.Digest(), digest);
  EXPECT_FALSE(fixture.Entry(8).has_voided());
  EXPECT_EQ(Reason(fixture.As("owner").Rewind(Text("redo: true"))), "NOTHING_TO_REDO");

  fixture.Restart();
  EXPECT_EQ(Amend(fixture, 7, change + "request_id: 'a'").status(), blocked);
  EXPECT_EQ(fixture.As("owner").FindRequest(Text("id: 'a'")).status(), blocked);
  Must(fixture.As("owner").RotateSeeds({}));
  EXPECT_THAT(Fates(Must(Amend(fixture, 7, change + "validate_only: true"))),
              ElementsAre("7 FATE_CHANGED", "8 FATE_REFUSED"));
  const v1::AmendResponse amended = Must(Amend(fixture, 7, change + "drop_later: 8"));
  EXPECT_THAT(Fates(amended), ElementsAre("7 FATE_CHANGED", "8 FATE_DROPPED"));
  EXPECT_EQ(Items(amended.entries(1).rolls(0).faces()), Items(fixture.Entry(10).rolls(0).faces()));
  EXPECT_THAT(fixture.Faults(), testing::IsEmpty());
}

TEST(Amend, IsWrittenIfEveryCommandSurvivesANewRoll) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10; spend amount=1");
  EXPECT_EQ(Must(Amend(fixture, 7, Change("gamble", "true"))).entries(2).replaces(), 8);
}

TEST(Amend, RefusesWhenTodaysRulesDiffer) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10; raid");
  fixture.rules.quirks.loot_bonus = 1;
  const v1::Refusal refusal = DetailOf(Amend(fixture, 7, Change("amount", "5")).status());
  EXPECT_EQ(refusal.reason(), "RULES_CHANGED");
  EXPECT_THAT(refusal.sentence(), HasSubstr("#8"));
  EXPECT_THAT(refusal.hint(), HasSubstr("muster adjust"));
}

TEST(Amend, RefusesWhatMakesNoSense) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=10; spend amount=1");
  fixture.RewindTo(7);
  EXPECT_EQ(Reason(Amend(fixture, 1, "drop: true")), "NOT_PLAY");
  EXPECT_EQ(Reason(Amend(fixture, 3, "drop: true")), "NOT_PLAY");
  EXPECT_EQ(Reason(Amend(fixture, 8, "drop: true")), "VOID_ENTRY");
  EXPECT_EQ(Reason(Amend(fixture, 7, "drop_later: 6")), "NOT_LATER");
  EXPECT_EQ(Reason(Amend(fixture, 7, Change("amont", "5"))), "UNKNOWN_NAME");
  EXPECT_EQ(Reason(Amend(fixture, 7, Change("amount", "500"))), "TOO_POOR");
  EXPECT_EQ(Reason(Amend(fixture, 7, Change("amount", "5") + "drop: true")), "DROP_AND_CHANGE");
  EXPECT_EQ(Reason(Amend(fixture, 7, "drop: true expected_head: 8")), "HEAD_MOVED");
  EXPECT_EQ(Reason(fixture.As("red").Amend(Text("entry: 7 drop: true reason: 'x'"))),
            "REFEREE_ONLY");
  EXPECT_EQ(fixture.Head(), 9);
}

TEST(Adjust, PostsAgainstTheRefereeWithWhoAndWhy) {
  ToyCampaign fixture;
  const auto adjusted = Must(Adjust(fixture, "posting {account: 'Reserve: Red' amount: 175}"));
  EXPECT_EQ(adjusted.entries(0).summary(),
            "The referee adjusted the Reds' reserve by +175 pts, to 285.");
  EXPECT_EQ(adjusted.change().accounts_size(), 2);
  EXPECT_EQ(fixture.Balance("referee:pts"), -175);
  Must(Adjust(fixture, "override {verb: 'crown' arguments {key: 'word' value: 'red'}}"));
  const auto statement = Must(fixture.As("blue").GetStatement(Text("account: 'reserve:red'")));
  EXPECT_EQ(statement.lines(2).what(), "Adjustment: owed");
  EXPECT_EQ(statement.lines(3).what(), "crowned: owed");

  Must(Amend(fixture, 7, Change("account", "CP:blue")));
  EXPECT_EQ(fixture.Balance("referee:cp"), -175);
  EXPECT_EQ(fixture.Balance("referee:pts"), 0);
}

TEST(Adjust, RefusesHugeAmountsAndDebts) {
  ToyCampaign fixture;
  const auto post = [&](const std::string& account, int64_t amount) {
    return Reason(
        Adjust(fixture, absl::StrCat("posting {account: '", account, "' amount: ", amount, "}")));
  };
  EXPECT_EQ(post("reserve:red", -111), "BELOW_ZERO");
  EXPECT_EQ(post("reserve:red", 0), "OUT_OF_RANGE");
  EXPECT_EQ(post("reserve:red", 999'999'891), "OUT_OF_RANGE");
  EXPECT_EQ(post("reserve:red", INT64_MAX), "OUT_OF_RANGE");
  EXPECT_EQ(post("reserve:red", INT64_MIN), "OUT_OF_RANGE");
  EXPECT_EQ(post("income:pts", 5), "NOT_A_HOLDING");
  EXPECT_EQ(post("army:ghosts", 5), "UNKNOWN_NAME");
  EXPECT_EQ(Reason(Adjust(fixture, "override {verb: 'begin-turn'}")), "NOT_AN_OVERRIDE");
  EXPECT_EQ(Reason(Adjust(fixture, "")), "NO_CHANGE");
  EXPECT_EQ(fixture.Head(), 6);
  EXPECT_EQ(post("reserve:red", 999'999'890), "OK");
}

TEST(Adjust, LetsTheRulesAddConsequencesOrRefuse) {
  ToyCampaign fixture;
  const auto emptied = Must(Adjust(fixture, "posting {account: 'reserve:red' amount: -110}"));
  EXPECT_EQ(emptied.entries(0).events(1).kind(), "ruined");
  EXPECT_EQ(Reason(Adjust(fixture, "posting {account: 'reserve:red' amount: 1}")), "RUINED");
}

TEST(Adjust, AChangedSettingMovesNoEarlierTotal) {
  ToyCampaign fixture;
  const auto set = [&](const std::string& key, const std::string& value) {
    return Adjust(fixture, "settings {" + Change(key, value) + "}");
  };
  EXPECT_EQ(Reason(set("income", "-1")), "OUT_OF_RANGE");
  EXPECT_EQ(Reason(set("seats.red.id", "green")), "FIXED_SETTING");
  EXPECT_EQ(Reason(set("seats.red", "")), "FIXED_SETTING");
  EXPECT_EQ(Must(set("income", "25")).entries(0).summary(), "The referee set income to 25.");
  fixture.Restart();
  EXPECT_EQ(fixture.Balance("reserve:red"), 110);
  fixture.Do("owner", "begin-turn");
  EXPECT_EQ(fixture.Balance("reserve:red"), 135);
  EXPECT_THAT(fixture.Faults(), IsEmpty());
}

}  // namespace
}  // namespace muster

// Amendments and adjustments.
#include "ledger/fixture.h"
#include "muster/limits.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

absl::StatusOr<v1::AmendResponse> Amend(ToyCampaign& club, int64_t entry, const std::string& more) {
  return club.As("owner").Amend(Text("entry: ", entry, " reason: 'mistyped' ", more));
}

absl::StatusOr<v1::AdjustResponse> Adjust(ToyCampaign& club, const std::string& change) {
  return club.As("owner").Adjust(Text("reason: 'owed' ", change));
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

void PlayOn(ToyCampaign& club) {
  club.Do("red", "raid");
  club.Do("owner", "begin-turn");
  club.Do("blue", "duel");
  club.Do("red", "plot word=north; spend amount=7 gamble=true");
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

TEST(Amend, ThatChangesNothingLeavesTheDigest) {
  ToyCampaign club;
  club.Do("red", "spend amount=10");
  PlayOn(club);
  club.Do("blue", "contest word=unfair");
  Must(Adjust(club, "posting {account: 'cp:red' amount: 2}"));
  Must(Adjust(club, "settings {" + Change("income", "3") + "}"));
  Must(Adjust(club, "override {verb: 'crown' arguments {key: 'word' value: 'red'}}"));
  const std::string digest = club.Digest();
  EXPECT_THAT(Must(Amend(club, 7, Change("amount", "10"))).change().accounts(), IsEmpty());
  EXPECT_EQ(club.Digest(), digest);
  EXPECT_EQ(Must(club.As("red").ListDisputes({})).disputes_size(), 1);
}

TEST(Amend, IsBlockedUntilACommandThatFallsIsNamed) {
  ToyCampaign club;
  club.Do("red", "spend amount=10; spend amount=90; spend amount=5");
  const std::string change = Change("amount", "30");
  const v1::AmendResponse preview = Must(Amend(club, 7, change + "validate_only: true"));
  EXPECT_TRUE(preview.blocked());
  EXPECT_THAT(Fates(preview), ElementsAre("7 FATE_CHANGED", "8 FATE_REFUSED"));
  EXPECT_EQ(preview.consequences(1).refusal().reason(), "TOO_POOR");
  EXPECT_THAT(DetailOf(Amend(club, 7, change).status()).hint(), HasSubstr("--drop-later 8"));
  EXPECT_EQ(club.Head(), 9);

  EXPECT_THAT(Fates(Must(Amend(club, 7, change + "drop_later: 8"))),
              ElementsAre("7 FATE_CHANGED", "8 FATE_DROPPED"));
  EXPECT_EQ(club.Balance("reserve:red"), 75);
}

TEST(Amend, TurnsAConfirmationOfWhatChangedIntoAnAcceptance) {
  ToyCampaign club;
  club.Do("red", "spend amount=1; report amount=100");  // #7, #8
  club.Do("blue", "confirm");
  EXPECT_THAT(Fates(Must(Amend(club, 7, "drop: true validate_only: true"))),
              ElementsAre("7 FATE_DROPPED"));
  const v1::AmendResponse amended = Must(Amend(club, 8, Change("amount", "10")));
  EXPECT_THAT(Fates(amended), ElementsAre("8 FATE_CHANGED", "9 FATE_ACCEPTED"));
  EXPECT_EQ(amended.entries(2).verb(), "accept");
  EXPECT_EQ(amended.entries(2).actor().member(), "owner");
  EXPECT_EQ(club.Balance("reserve:red"), 99);
  const auto statement = Must(club.As("blue").GetStatement(Text("account: 'reserve:red'")));
  EXPECT_EQ(statement.lines(2).what(), "spent");
  EXPECT_THAT(statement.lines(3).what(), HasSubstr("(amended in #10: mistyped)"));
}

TEST(Amend, PreviewsNoRollThatWasNeverMade) {
  ToyCampaign club;
  club.Do("red", "spend amount=10");
  const std::string change = Change("gamble", "true");
  const v1::AmendResponse preview = Must(Amend(club, 7, change + "validate_only: true"));
  EXPECT_TRUE(preview.stopped());
  EXPECT_FALSE(preview.has_change());
  EXPECT_THAT(Fates(preview), ElementsAre("7 FATE_UNDECIDED"));
  EXPECT_EQ(preview.consequences(0).next_roll().label(), "turn 1 / red / 1");

  EXPECT_EQ(Reason(Amend(club, 7, change + "dice: [6]")), "TOO_FEW_DICE");
  EXPECT_EQ(Reason(Amend(club, 7, change + "dice: [6, 5, 4]")), "TOO_MANY_DICE");
  Must(Amend(club, 7, change + "dice: [6, 5]"));
  EXPECT_EQ(club.Balance("reserve:red"), 111);
}

TEST(Amend, PreviewsEveryCommandThatANewRollPutsAtRisk) {
  ToyCampaign club;
  club.Do("red", "spend amount=10; spend amount=1; report amount=20");
  club.Do("blue", "confirm");
  const v1::AmendResponse preview =
      Must(Amend(club, 7, Change("gamble", "true") + "drop_later: 8 validate_only: true"));
  EXPECT_THAT(Fates(preview), ElementsAre("7 FATE_UNDECIDED", "8 FATE_DROPPED", "9 FATE_UNDECIDED",
                                          "10 FATE_UNDECIDED"));
  EXPECT_EQ(preview.consequences(2).before(), club.Entry(9).summary());
  EXPECT_FALSE(preview.consequences(2).has_next_roll());
}

TEST(Amend, HasAReplyThatFitsAGrpcMessageHoweverLongItIs) {
  constexpr int kCommands = 250;
  ToyCampaign club;
  club.Do("red", "spend amount=10");
  for (int i = 0; i < kCommands; ++i) {
    club.Do("red", "plot word=north --note=" + std::string(limits::kNoteBytes, 'x'));
  }
  const v1::AmendResponse amended = Must(Amend(club, 7, Change("amount", "5")));
  EXPECT_LT(amended.ByteSizeLong(), 2 * limits::kPageBytes);
  EXPECT_EQ(amended.entries(1).replaces(), 7);
  EXPECT_EQ(amended.entries().rbegin()->replaces(), 7 + kCommands);
  EXPECT_EQ(amended.entries().rbegin()->number(), club.Head());
}

TEST(Amend, DropsNothingUnnamedAfterANewRollAndKeepsThatRoll) {
  ToyCampaign club;
  club.Do("red", "spend amount=10; spend amount=100");
  const std::string digest = club.Digest();
  // 60 and 2D6 cannot pay for #8.
  const std::string change = Change("amount", "50") + Change("gamble", "true");
  const absl::Status blocked = Amend(club, 7, change + "request_id: 'a'").status();
  EXPECT_EQ(DetailOf(blocked).reason(), "AMENDMENT_BLOCKED");
  EXPECT_THAT(blocked.message(), HasSubstr("#8 would no longer stand"));
  EXPECT_EQ(club.Digest(), digest);
  EXPECT_FALSE(club.Entry(8).has_voided());
  EXPECT_EQ(Reason(club.As("owner").Rewind(Text("redo: true"))), "NOTHING_TO_REDO");

  club.Restart();
  EXPECT_EQ(Amend(club, 7, change + "request_id: 'a'").status(), blocked);
  EXPECT_EQ(club.As("owner").FindRequest(Text("id: 'a'")).status(), blocked);
  Must(club.As("owner").RotateSeeds({}));
  EXPECT_THAT(Fates(Must(Amend(club, 7, change + "validate_only: true"))),
              ElementsAre("7 FATE_CHANGED", "8 FATE_REFUSED"));
  const v1::AmendResponse amended = Must(Amend(club, 7, change + "drop_later: 8"));
  EXPECT_THAT(Fates(amended), ElementsAre("7 FATE_CHANGED", "8 FATE_DROPPED"));
  EXPECT_EQ(Items(amended.entries(1).rolls(0).faces()), Items(club.Entry(10).rolls(0).faces()));
  EXPECT_THAT(club.Faults(), testing::IsEmpty());
}

TEST(Amend, IsWrittenIfEveryCommandSurvivesANewRoll) {
  ToyCampaign club;
  club.Do("red", "spend amount=10; spend amount=1");
  EXPECT_EQ(Must(Amend(club, 7, Change("gamble", "true"))).entries(2).replaces(), 8);
}

TEST(Amend, RefusesWhenTodaysRulesDiffer) {
  ToyCampaign club;
  club.Do("red", "spend amount=10; raid");
  club.rules.quirks.loot_bonus = 1;
  const v1::Refusal refusal = DetailOf(Amend(club, 7, Change("amount", "5")).status());
  EXPECT_EQ(refusal.reason(), "RULES_CHANGED");
  EXPECT_THAT(refusal.sentence(), HasSubstr("#8"));
  EXPECT_THAT(refusal.hint(), HasSubstr("muster adjust"));
}

TEST(Amend, RefusesWhatMakesNoSense) {
  ToyCampaign club;
  club.Do("red", "spend amount=10; spend amount=1");
  club.RewindTo(7);
  EXPECT_EQ(Reason(Amend(club, 1, "drop: true")), "NOT_PLAY");
  EXPECT_EQ(Reason(Amend(club, 3, "drop: true")), "NOT_PLAY");
  EXPECT_EQ(Reason(Amend(club, 8, "drop: true")), "VOID_ENTRY");
  EXPECT_EQ(Reason(Amend(club, 7, "drop_later: 6")), "NOT_LATER");
  EXPECT_EQ(Reason(Amend(club, 7, Change("amont", "5"))), "UNKNOWN_NAME");
  EXPECT_EQ(Reason(Amend(club, 7, Change("amount", "500"))), "TOO_POOR");
  EXPECT_EQ(Reason(Amend(club, 7, Change("amount", "5") + "drop: true")), "DROP_AND_CHANGE");
  EXPECT_EQ(Reason(Amend(club, 7, "drop: true expected_head: 8")), "HEAD_MOVED");
  EXPECT_EQ(Reason(club.As("red").Amend(Text("entry: 7 drop: true reason: 'x'"))), "REFEREE_ONLY");
  EXPECT_EQ(club.Head(), 9);
}

TEST(Adjust, PostsAgainstTheRefereeWithWhoAndWhy) {
  ToyCampaign club;
  const auto adjusted = Must(Adjust(club, "posting {account: 'Reserve: Red' amount: 175}"));
  EXPECT_EQ(adjusted.entries(0).summary(), "The referee adjusted reserve:red by +175 pts, to 285.");
  EXPECT_EQ(adjusted.change().accounts_size(), 2);
  EXPECT_EQ(club.Balance("referee:pts"), -175);
  Must(Adjust(club, "override {verb: 'crown' arguments {key: 'word' value: 'red'}}"));
  const auto statement = Must(club.As("blue").GetStatement(Text("account: 'reserve:red'")));
  EXPECT_EQ(statement.lines(2).what(), "Adjustment: owed");
  EXPECT_EQ(statement.lines(3).what(), "crowned: owed");

  Must(Amend(club, 7, Change("account", "CP:blue")));
  EXPECT_EQ(club.Balance("referee:cp"), -175);
  EXPECT_EQ(club.Balance("referee:pts"), 0);
}

TEST(Adjust, RefusesHugeAmountsAndDebts) {
  ToyCampaign club;
  const auto post = [&](const std::string& account, int64_t amount) {
    return Reason(
        Adjust(club, absl::StrCat("posting {account: '", account, "' amount: ", amount, "}")));
  };
  EXPECT_EQ(post("reserve:red", -111), "BELOW_ZERO");
  EXPECT_EQ(post("reserve:red", 0), "OUT_OF_RANGE");
  EXPECT_EQ(post("reserve:red", 999'999'891), "OUT_OF_RANGE");
  EXPECT_EQ(post("reserve:red", INT64_MAX), "OUT_OF_RANGE");
  EXPECT_EQ(post("reserve:red", INT64_MIN), "OUT_OF_RANGE");
  EXPECT_EQ(post("income:pts", 5), "NOT_A_HOLDING");
  EXPECT_EQ(post("army:ghosts", 5), "UNKNOWN_NAME");
  EXPECT_EQ(Reason(Adjust(club, "override {verb: 'begin-turn'}")), "NOT_AN_OVERRIDE");
  EXPECT_EQ(Reason(Adjust(club, "")), "NO_CHANGE");
  EXPECT_EQ(club.Head(), 6);
  EXPECT_EQ(post("reserve:red", 999'999'890), "OK");
}

TEST(Adjust, LetsTheRulesAddConsequencesOrRefuse) {
  ToyCampaign club;
  const auto emptied = Must(Adjust(club, "posting {account: 'reserve:red' amount: -110}"));
  EXPECT_EQ(emptied.entries(0).events(1).kind(), "ruined");
  EXPECT_EQ(Reason(Adjust(club, "posting {account: 'reserve:red' amount: 1}")), "RUINED");
}

TEST(Adjust, AChangedSettingMovesNoEarlierTotal) {
  ToyCampaign club;
  const auto set = [&](const std::string& key, const std::string& value) {
    return Adjust(club, "settings {" + Change(key, value) + "}");
  };
  EXPECT_EQ(Reason(set("income", "-1")), "OUT_OF_RANGE");
  EXPECT_EQ(Reason(set("seats.red.id", "green")), "FIXED_SETTING");
  EXPECT_EQ(Reason(set("seats.red", "")), "FIXED_SETTING");
  EXPECT_EQ(Must(set("income", "25")).entries(0).summary(), "The referee set income=25.");
  club.Restart();
  EXPECT_EQ(club.Balance("reserve:red"), 110);
  club.Do("owner", "begin-turn");
  EXPECT_EQ(club.Balance("reserve:red"), 135);
  EXPECT_THAT(club.Faults(), IsEmpty());
}

}  // namespace
}  // namespace muster

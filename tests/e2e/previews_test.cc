// What a person is told, and asked, before something is changed or lost.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using Previews = Club;

TEST_F(Previews, ListChangedSettingsAndNames) {
  StartCampaign();
  const std::string set =
      "muster set spy_cp=2 seats.chaos.name=Hordes territories.praag.name=Prague "
      "physical_dice=never --reason Agreed";
  EXPECT_THAT(organiser_.Run(set),
              AllOf(HasSubstr("settings storm spy_cp\t3\t2\n"),
                    HasSubstr("settings seats.chaos name\tChaos\tHordes\n"),
                    HasSubstr("settings storm.territories.praag name\tPraag\tPrague\n"),
                    HasSubstr("settings campaign physical_dice\tanyone\tnever\n"),
                    Not(HasSubstr("names ")), Not(HasSubstr("No difference"))));
  organiser_.Run(set + " --yes");
  EXPECT_THAT(organiser_.Run("muster undo --dry-run"), HasSubstr("settings storm spy_cp\t2\t3\n"));
}

TEST_F(Previews, ListANameThatAnAmendmentChanges) {
  StartCampaign("--with casualties");
  const int64_t roster =
      EntryIn(ben_.Run("muster do roster army=reikland units.0.name='old guard' units.0.models=3 "
                       "units.0.points=60"));
  const std::string amend =
      absl::StrCat("muster amend ", roster, " units.0.name='Old-Guard' --reason Spelling");
  EXPECT_THAT(organiser_.Run(amend), HasSubstr(" name\told guard\tOld-Guard\n"));
}

TEST_F(Previews, SayWhenTheyStopAtARoll) {
  StartCampaign();
  MarchOnMiddenheim();
  ada_.Run("muster do report battle=middenheim-turn-1 winner=chaos");
  ben_.Run("muster do confirm battle=middenheim-turn-1");
  const std::string stops = "The preview stops there";
  EXPECT_THAT(ben_.Run("muster do retreat army=middenlanders to=altdorf --dry-run"),
              HasSubstr(stops));
  EXPECT_THAT(organiser_.Run("muster set spy_cp=2 --reason Dearer"), Not(HasSubstr(stops)));

  // With one route left out of Middenheim there is no choice, so the retreat is rolled at once.
  const std::string flood = "muster set routes.8= routes.15= routes.16= --reason Floods";
  EXPECT_THAT(organiser_.Run(flood), HasSubstr(stops));
  EXPECT_THAT(organiser_.Converse(flood, {"y"}).out,
              AllOf(HasSubstr(stops), HasSubstr("Turn 1 ends.")));
}

class SeenDice : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign();
    BeginTurn();
    move_ = EntryIn(ada_.Run(kMove));
  }

  // Whether the move, made again, repeats its first roll.
  bool RollsAsBefore() {
    return ada_.Run(absl::StrCat(kMove, " --json | jq '.entries[0].rolls[0].repeats'")) != "0\n";
  }

  static constexpr char kMove[] = "muster do move army=swords-of-chaos to=kislev";
  int64_t move_ = 0;
};

TEST_F(SeenDice, AreListedByEveryRewindAndUndo) {
  for (const char* line : {"undo --dry-run", "rewind --to 1 --reason Again"}) {
    EXPECT_THAT(organiser_.Run(absl::StrCat("muster ", line)),
                AllOf(HasSubstr("Already seen:"),
                      HasSubstr(absl::StrCat("#", move_, "  D6 for turn 1 / move / swords-of")),
                      HasSubstr("For fresh dice, add --reroll.")));
  }
}

TEST_F(SeenDice, StayUnlessFreshOnesAreAskedFor) {
  EXPECT_EQ(organiser_.Converse("muster undo", {"n", "y"}).exit, 0);
  EXPECT_TRUE(RollsAsBefore());
  const Outcome asked = organiser_.Converse("muster undo", {"y", "A cocked die", "y"});
  EXPECT_THAT(asked.out, HasSubstr("Use fresh dice instead?"));
  EXPECT_FALSE(RollsAsBefore());
}

TEST_F(SeenDice, CanStillBeForgottenAfterAnUndoInAPipe) {
  const std::string way = LinesOf(organiser_.Run("muster undo")).back();
  ASSERT_THAT(way, StartsWith("For fresh dice: muster rewind"));
  organiser_.Run(way.substr(way.find("muster")) + " --yes");
  EXPECT_FALSE(RollsAsBefore());
}

TEST_F(SeenDice, AreNotForgottenInAPipeWithoutYes) {
  const std::string undo = "muster undo --reroll --reason 'A cocked die'";
  EXPECT_THAT(organiser_.Run(undo), HasSubstr("Nothing has changed."));
  EXPECT_EQ(ada_.Head(), move_);
  organiser_.Run(undo + " --yes");
  EXPECT_FALSE(RollsAsBefore());
}

class ForGood : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with casualties");
    Overwrite(folder_ / "list.txt", "Ogres");
    secret_ = EntryIn(
        ada_.Run("muster do roster army=swords-of-chaos units.0.name=Ogres units.0.models=3 "
                 "units.0.points=150 --attach list.txt"));
  }

  // Neither a pipe, nor a terminal whose output is piped, nor a no.
  void ExpectNeedsConsent(const Person& person, const std::string& line) {
    const int64_t head = organiser_.Head();
    ExpectFailure(person, line, 2, HasSubstr("needs --yes"));
    EXPECT_EQ(person.Converse(line + " | tee log").exit, 2);
    EXPECT_EQ(person.Converse(line + " --json").exit, 2);
    EXPECT_EQ(person.Converse(line, {""}).exit, 1);
    EXPECT_EQ(organiser_.Head(), head);
  }

  std::string SecretAsBenSeesIt() { return ben_.Run(absl::StrCat("muster show ", secret_)); }

  int64_t secret_ = 0;
};

TEST_F(ForGood, ClosingNeedsAnAnswerOrYes) {
  ExpectNeedsConsent(organiser_, "muster close");
  EXPECT_THAT(organiser_.Converse("muster close", {"y"}).out, HasSubstr("opens every secret"));
  EXPECT_THAT(SecretAsBenSeesIt(), HasSubstr("Ogres"));
}

TEST_F(ForGood, ACampaignThatHasMovedKeepsItsSecrets) {
  organiser_.Run("muster export --format archive -o war.muster");
  ExpectFailure(organiser_, "muster close --yes", 1, HasSubstr("--moved"));
  ExpectFailure(organiser_, "muster close --moved --finished --yes", 2, HasSubstr("excludes"));
  ExpectNeedsConsent(organiser_, "muster close --moved");
  organiser_.Run("muster close --moved --yes");
  EXPECT_THAT(ben_.Run("muster status"), HasSubstr("goes on elsewhere"));
  EXPECT_THAT(SecretAsBenSeesIt(), Not(HasSubstr("Ogres")));

  organiser_.Run("muster import war.muster --name Moved && muster use moved");
  EXPECT_THAT(organiser_.Run("muster members"),
              AllOf(HasSubstr("Ada\trevoked"), Not(HasSubstr("valid"))));
  organiser_.Run("muster close --finished --yes");
  EXPECT_THAT(organiser_.Run("muster status"), HasSubstr("its secrets are open"));
}

TEST_F(ForGood, ACampaignThatMayHaveMovedByABackupIsNotOpenedUnasked) {
  organiser_.Run("muster backup backups");
  ExpectFailure(organiser_, "muster close --yes", 1,
                AllOf(HasSubstr("backed up"), HasSubstr("--moved")));
  EXPECT_THAT(SecretAsBenSeesIt(), Not(HasSubstr("Ogres")));
}

TEST_F(ForGood, AFileIsWithdrawnByItsSender) {
  const std::string withdraw = absl::StrCat("muster withdraw-file ", secret_);
  ExpectFailure(ben_, withdraw + " --yes", 1, HasSubstr("no file that you may see"));
  ExpectFailure(ada_, withdraw + " lost.txt --yes", 2, HasSubstr("are list.txt"));
  ExpectNeedsConsent(ada_, withdraw);
  ada_.Run(withdraw + " --yes");

  EXPECT_THAT(ada_.Run(absl::StrCat("muster show ", secret_)),
              AllOf(HasSubstr("list.txt (withdrawn)"), Not(HasSubstr("To save a file"))));
  EXPECT_THAT(ada_.Run("muster log"), HasSubstr("[list.txt, withdrawn]"));
  ExpectFailure(ada_, absl::StrCat("muster attachment ", secret_), 1, HasSubstr("was withdrawn"));
  organiser_.Run("muster audit");
}

TEST_F(ForGood, MembersWaitAfterARestoreUntilTheOwnerConfirmsThem) {
  organiser_.Run("muster backup safe");
  StopServer();
  organiser_.Run("rm -r data && musterd restore safe --data data");
  ASSERT_NO_FATAL_FAILURE(StartServerAndLogIn());
  EXPECT_THAT(organiser_.Run("muster members"),
              AllOf(HasSubstr("Ada\twaiting"), HasSubstr("Ben\twaiting")));
  EXPECT_THAT(organiser_.Run("muster status"), HasSubstr("muster confirm-members"));
  EXPECT_EQ(ada_.Try("muster status").exit, 4);

  const std::string confirm = "muster confirm-members --revoke empire";
  ExpectNeedsConsent(organiser_, confirm);
  EXPECT_THAT(organiser_.Converse(confirm, {"y"}).out,
              AllOf(HasSubstr("Ada   will work again"), HasSubstr("Ben   will be revoked")));
  ada_.Run("muster status");
  ExpectFailure(ben_, "muster status", 4, HasSubstr("revoked"));
}

}  // namespace
}  // namespace muster::e2e

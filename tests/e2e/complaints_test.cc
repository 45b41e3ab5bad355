// Three complaints that every organiser hears, each settled with nothing thrown away or hidden.
#include <regex>

#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using Complaint = Club;

// Erengrad is a settlement and Karak Kadrin a castle.
constexpr int64_t kChaosIncome = 75 + 125;

TEST_F(Complaint, MyReserveIs175Short) {
  StartCampaign("--with reserves");
  PlayQuietTurn();
  const int64_t fine = EntryIn(
      organiser_.Run("muster adjust reserve:chaos -175 --reason 'Late for the game' --yes"));
  PlayQuietTurn();

  ada_.Run("muster dispute open --account reserve:chaos 'My reserve is 175 short'");
  EXPECT_THAT(ben_.Run("muster status"), HasSubstr("dispute-1, by Ada against reserve:chaos"));
  EXPECT_THAT(ada_.Run("muster statement reserve:chaos --format csv"),
              ::testing::ContainsRegex(absl::StrCat(
                  "\n", fine, R"(,1,referee,[^,]*Late for the game[^,]*\[dispute-1\],-175,1025)")));
  Overwrite(folder_ / "sheet.txt", "It was Ben who was late.");
  const int64_t evidence =
      EntryIn(ada_.Run("muster dispute comment 1 'The sign-in sheet' --attach sheet.txt"));
  organiser_.Run(
      absl::StrCat("muster attachment ", evidence, " -o seen.txt && cmp seen.txt sheet.txt"));

  const std::string refund = "muster adjust reserve:chaos +175 --reason 'Fined in error'";
  const int64_t head = ada_.Head();
  EXPECT_THAT(organiser_.Run(refund), HasSubstr("reserve:chaos\t1,225\t1,400\t+175\n"));
  EXPECT_EQ(ada_.Head(), head);
  const int64_t correction = EntryIn(organiser_.Run(refund + " --yes"));
  organiser_.Run(absl::StrCat("muster dispute rule 1 Upheld --correction ", correction));

  EXPECT_EQ(ada_.Balance("reserve:chaos"), 1000 + 2 * kChaosIncome);
  EXPECT_THAT(ada_.Run("muster dispute list"),
              HasSubstr(absl::StrCat("corrected by #", correction)));
  EXPECT_THAT(ada_.Run("muster status; muster statement reserve:chaos"),
              Not(HasSubstr("dispute-1")));
  ada_.Run("muster audit");
}

class MistypedLosses : public Club {
 protected:
  // Gives the number of the report.
  int64_t PlaySixWeeks(int64_t losses) {
    PlayQuietTurn();
    PlayQuietTurn();
    MarchOnMiddenheim();
    const int64_t report =
        EntryIn(ada_.Run(absl::StrCat("muster do report battle=middenheim-turn-3 winner=chaos "
                                      "losses.0.army=middenlanders losses.0.points=",
                                      losses)));
    ben_.Run("muster do confirm battle=middenheim-turn-3");
    ben_.Run("muster do retreat army=middenlanders to=altdorf --dice 5");
    for (int week = 4; week <= 6; ++week) PlayQuietTurn();
    return report;
  }
};

TEST_F(MistypedLosses, AreAmendedAsIfTheyHadBeenRightAllAlong) {
  StartCampaign("--with reserves");
  PlaySixWeeks(110);
  const std::string right_all_along = ada_.Run("muster digest");
  organiser_.Run("muster rewind --to 1 --reason 'Again, with the slip' --yes");
  const int64_t report = PlaySixWeeks(1100);
  const std::string amend =
      absl::StrCat("muster amend ", report, " losses.0.points=110 --reason 'A slip'");

  EXPECT_THAT(organiser_.Run(amend), AllOf(HasSubstr("army:middenlanders\t900\t1,890\t+990\n"),
                                           HasSubstr("becomes the referee's acceptance")));
  EXPECT_EQ(ben_.Balance("army:middenlanders"), 2000 - 1100);
  organiser_.Run(amend + " --yes");

  EXPECT_EQ(ben_.Balance("army:middenlanders"), 2000 - 110);
  EXPECT_EQ(ada_.Run("muster digest"), right_all_along);
  EXPECT_THAT(ben_.Run(absl::StrCat("muster show ", report)),
              AllOf(HasSubstr("losses.0.points=1100"), HasSubstr("(referee): A slip")));
  ben_.Run("muster audit");
}

TEST_F(MistypedLosses, CannotTakeALaterCommandWithThemUnnamed) {
  StartCampaign("--with reserves");
  const int64_t report = PlaySixWeeks(1100);
  BeginTurn();
  ada_.Run("muster do spy");
  const int64_t resupply = EntryIn(ben_.Run("muster do resupply army=middenlanders points=500"));
  const std::string amend =
      absl::StrCat("muster amend ", report, " losses.0.points=110 --reason 'A slip' --yes");

  EXPECT_THAT(
      organiser_.Try(amend).out,
      AllOf(HasSubstr("no longer stands"), HasSubstr("army:middenlanders\t1,400\t1,890\t+490\n")));
  ExpectFailure(organiser_, amend, 1, HasSubstr(absl::StrCat("--drop-later ", resupply, ",")));
  const int64_t reserve = ben_.Balance("reserve:empire");
  organiser_.Run(absl::StrCat(amend, " --drop-later ", resupply));

  EXPECT_EQ(ben_.Balance("army:middenlanders"), 2000 - 110);
  EXPECT_EQ(ben_.Balance("reserve:empire"), reserve + 500);
}

TEST_F(MistypedLosses, AreNotLostUnnamedToARollThatWasNeverMade) {
  StartCampaign("--with reserves");
  const int64_t report = PlaySixWeeks(110);
  // However the Kurgan roll, the Swords never reach Middenheim.
  const std::string amend =
      absl::StrCat("muster amend ", report - 5, " army=kurgan-horde to=kislev --reason 'A slip'");
  const std::string digest = ada_.Run("muster digest");
  const std::string named = absl::StrCat("#", report);

  EXPECT_THAT(organiser_.Run(amend),
              AllOf(HasSubstr("At risk"), HasSubstr(named + "  Chaos reports the battle")));
  const Outcome blocked = organiser_.Try(amend + " --yes");
  EXPECT_EQ(blocked.exit, 1);
  EXPECT_THAT(blocked.err, AllOf(HasSubstr(named), HasSubstr("would no longer stand")));
  EXPECT_EQ(ada_.Run("muster digest"), digest);

  // The roll is now fixed, so the preview goes past it and can say which commands to name.
  const Outcome again = organiser_.Try(amend + " --yes");
  EXPECT_THAT(again.out, HasSubstr(named + " no longer stands"));
  std::smatch option;
  ASSERT_TRUE(std::regex_search(again.err, option, std::regex("--drop-later [0-9,]*[0-9]")));
  EXPECT_EQ(ada_.Run("muster digest"), digest);
  EXPECT_THAT(organiser_.Run(amend + " --yes " + option.str()),
              HasSubstr(named + " is dropped\n  was  Chaos reports the battle"));
}

TEST_F(MistypedLosses, AreComparedWithoutTheLinesOfTheBattleSheet) {
  StartCampaign("--with reserves");
  const int64_t report = PlaySixWeeks(110);
  const std::string diff = absl::StrCat("muster diff ", report - 3, " ", report);
  EXPECT_THAT(ada_.Run(diff), AllOf(HasSubstr("battles middenheim-turn-3\t-\t"),
                                    HasSubstr("effects\t1 row\t-\nsheets\t-\t4 rows\n"),
                                    Not(HasSubstr("Attacking"))));
  EXPECT_THAT(ada_.Run(diff + " --full"), HasSubstr("Attacking"));
}

TEST_F(Complaint, IWasNotReady) {
  organiser_.Run("muster new Hexes --preset hex-conquest && muster do begin-turn");
  organiser_.Run("muster do ready --as north");
  EXPECT_THAT(organiser_.Run("muster undo --dry-run"),
              HasSubstr("waiting\tThe East, the South and the West\t"
                        "The East, the North, the South and the West\n"));
}

TEST_F(Complaint, IAlwaysFindPoorLand) {
  organiser_.Run("muster new Hexes --preset hex-conquest && muster do begin-turn");
  organiser_.Run("muster do move army=north-army to=0604 --as north");
  organiser_.Run("muster do close-phase --dice 20");
  EXPECT_THAT(organiser_.Run("muster dice report"),
              HasSubstr("north\ttyped\tD100\t1\t\tAverage 20.00 over 1 die"));
}

TEST_F(Complaint, TheWrongArmyWasMoved) {
  StartCampaign();
  BeginTurn();
  const int64_t move = EntryIn(ada_.Run("muster do move army=swords-of-chaos to=kislev --dice 6"));
  const std::string amend =
      absl::StrCat("muster amend ", move, " army=kurgan-horde --reason 'A slip'");

  // The Kurgan never rolled, and a preview must not show how they would.
  EXPECT_THAT(organiser_.Run(amend),
              AllOf(HasSubstr("needs a roll"), HasSubstr("D6 for turn 1 / move / kurgan-horde"),
                    HasSubstr("rolls nothing"), Not(HasSubstr("needed 4"))));
  organiser_.Run(amend + " --dice 4 --yes");

  EXPECT_THAT(
      ben_.Run("muster table armies --format csv"),
      AllOf(HasSubstr("swords-of-chaos,chaos,erengrad,"), HasSubstr("kurgan-horde,chaos,kislev,")));
}

TEST_F(Complaint, TheOrganiserPlaysTooAndHisDiceAreSuspicious) {
  organiser_.Run("muster new 'Winter War' --preset storm-of-chaos --set referee=playing");
  Invite(ada_, "chaos");
  Invite(ben_, "referee --plays empire");
  ExpectFailure(ben_, "muster do begin-turn --dice 1,1,3,6,1,6", 4,
                HasSubstr("may not type in dice"));
  ExpectFailure(ben_, "muster status --as chaos", 4, HasSubstr("must unseal"));

  ben_.Run("muster do begin-turn");
  const std::string rolled = ada_.Run("muster digest");
  ben_.Run("muster undo && muster do begin-turn");
  EXPECT_EQ(ada_.Run("muster digest"), rolled) << "an undo is no way to fish for dice";

  EXPECT_THAT(ada_.Run("muster dice report"), HasSubstr("empire\tserver\tD3\t1\t"));
  // Ben has revealed nothing: each beginning of the turn did.
  const std::string rolls =
      Trimmed(ada_.Run("muster log --void --json | grep -o '\"faces\":' | wc -l"));
  EXPECT_GE(std::stoi(rolls), 2 * 6);
  EXPECT_EQ(ada_.Run("muster dice verify --json"), R"({"seeds":2,"verified":)" + rolls +
                                                       R"(,"sealed":0,"typed":0,"faults":[]})"
                                                       "\n");
}

}  // namespace
}  // namespace muster::e2e

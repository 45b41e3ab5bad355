// A command binds to what its sender was shown, and to nothing that has replaced that since.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

constexpr char kConfirmIt[] = "muster do confirm battle=middenheim-turn-1";

class ReplacedReport : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with casualties");
    MarchOnMiddenheim();
    first_ = Report("empire");
  }

  int64_t Report(const std::string& winner) {
    return EntryIn(ada_.Run("muster do report battle=middenheim-turn-1 winner=" + winner));
  }

  void ExpectRefused(const std::string& line = kConfirmIt) {
    ExpectFailure(ben_, line, 1,
                  AllOf(HasSubstr("Since you last looked:"), HasSubstr("a win for the Empire"),
                        HasSubstr("a win for Chaos")));
  }

  int64_t first_ = 0;
};

TEST_F(ReplacedReport, IsRefusedOnceHoweverTheFirstWasRead) {
  for (const std::string look :
       {"status", "status --json", "log", "log --seat chaos", "table sheets", "replay", "bulletin",
        "do confirm battle=middenheim-turn-1 --dry-run", "show $(muster head | cut -d' ' -f1)"}) {
    SCOPED_TRACE(look);
    ben_.Run("muster " + look);
    Report("chaos");
    ExpectRefused();
    ben_.Run(absl::StrCat(kConfirmIt, " --dry-run"));
    Report("empire");
    ben_.Run("rm -r \"$XDG_CONFIG_HOME\"/muster/shown");
  }
}

TEST_F(ReplacedReport, IsConfirmedByTheSameCommandOnceTheRefusalHasShownIt) {
  ben_.Run("muster status");
  Report("chaos");
  ExpectRefused();
  EXPECT_THAT(ben_.Run(kConfirmIt), HasSubstr("Chaos wins the battle"));
}

TEST_F(ReplacedReport, IsConfirmedAtOnceBySomeoneWhoHasReadIt) {
  ben_.Run("muster status");
  Report("chaos");
  ben_.Run("muster status");
  EXPECT_THAT(ben_.Run(kConfirmIt), HasSubstr("Chaos wins the battle"));
}

TEST_F(ReplacedReport, IsNotSeenThroughCommandsThatDoNotShowIt) {
  ben_.Run("muster status");
  Report("chaos");
  ben_.Run("muster head && muster table armies && muster dispute open --turn 1 'Too slow'");
  ben_.Run("muster do roster army=reikland units.0.name=Guard units.0.models=3 units.0.points=60");
  ExpectRefused();
  ben_.Run(kConfirmIt);
}

TEST_F(ReplacedReport, IsNotSeenThroughAnotherTokenInTheSameHome) {
  const std::string token = Trimmed(organiser_.Run("muster invite spectator --token-only"));
  ben_.Run("muster status");
  Report("chaos");
  ben_.Run("muster status --token " + token);
  ExpectRefused();
}

TEST_F(ReplacedReport, IsSeenByAWatcherOnlyWhileItRuns) {
  const auto watcher = ben_.Start("exec muster watch --after 0");
  ASSERT_TRUE(watcher->Await("a win for the Empire"));
  watcher->Stop(SIGTERM);
  Report("chaos");
  ExpectRefused();
}

TEST_F(ReplacedReport, IsRefusedIfItComesDuringAQuestion) {
  const auto confirm = ben_.Start("muster do confirm", Process::Wiring::kTerminal);
  ASSERT_TRUE(confirm->AwaitPrompt());
  const int64_t second = Report("chaos");
  const Outcome outcome = confirm->Finish({"1", "", "", "", ""});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Refused: "), HasSubstr("a win for Chaos")));
  EXPECT_EQ(ben_.Head(), second);
  ben_.Run(kConfirmIt);
}

TEST_F(ReplacedReport, IsRefusedInASheetByItsLine) {
  ben_.Run("muster log");
  Report("chaos");
  Overwrite(folder_ / "sheet.txt",
            absl::StrCat("roster army=reikland units.0.name=Guard units.0.models=3 "
                         "units.0.points=60\n\n",
                         kConfirmIt));
  ExpectFailure(ben_, "muster do --file sheet.txt", 1, HasSubstr("sheet.txt line 3: "));
  ben_.Run("muster do --file sheet.txt");
}

TEST_F(ReplacedReport, IsRefusedForAScriptThatSaysWhatItRead) {
  const int64_t second = Report("chaos");
  const std::string confirm = absl::StrCat(kConfirmIt, " --last-seen ");
  for (int time = 0; time < 2; ++time) ExpectRefused(absl::StrCat(confirm, first_));
  EXPECT_THAT(ben_.Try(absl::StrCat(confirm, first_, " --json")).out,
              StartsWith(R"({"refusal":{"reason":"REPLACED",)"));
  ben_.Run(absl::StrCat(confirm, second));
}

TEST_F(ReplacedReport, IsRefusedOnceWhereTheHomeFolderCannotBeWritten) {
  const std::string token = Trimmed(organiser_.Run("muster invite empire --token-only"));
  // A file in the folder's place stops even root.
  const std::string homeless = absl::StrCat(
      "touch a-file; export XDG_CONFIG_HOME=$PWD/a-file TMPDIR=$PWD MUSTER_SERVER=", address_,
      " MUSTER_TOKEN=", token, "; ");
  ben_.Run(homeless + "muster status");
  Report("chaos");
  ExpectRefused(homeless + kConfirmIt);
  ben_.Run(homeless + kConfirmIt);
}

TEST_F(ReplacedReport, IsRefusedOnceIfTheLogHasLostWhatWasRead) {
  StopServer();
  organiser_.Run("cp -a data older");
  StartServer();
  Report("chaos");
  ben_.Run("muster status");
  StopServer();
  organiser_.Run("rm -r data && mv older data");
  StartServer();
  ben_.Run("muster trust");

  const Outcome refused = ben_.Try(kConfirmIt);
  EXPECT_EQ(refused.exit, 1);
  EXPECT_THAT(refused.err, HasSubstr("a win for the Empire"));
  EXPECT_THAT(ben_.Run(kConfirmIt), HasSubstr("The Empire wins the battle"));
}

class ReplacedClubReport : public Club {};

TEST_F(ReplacedClubReport, IsNotConfirmedUnreadByABareConfirm) {
  organiser_.Run("muster new League --preset open");
  organiser_.Run("muster do add-player name=Ash && muster do add-player name=Birch");
  Invite(ada_, "ash");
  Invite(ben_, "birch");
  ada_.Run("muster do report opponent=birch winner=birch");
  ben_.Run("muster status");
  const std::string game =
      Trimmed(ada_.Run("muster table battles --format csv | sed -n 2p | cut -d, -f1"));
  ada_.Run("muster do report opponent=birch winner=ash battle=" + game);
  ben_.Run("muster table seats");
  ExpectFailure(ben_, "muster do confirm", 1,
                AllOf(HasSubstr("a win for Birch"), HasSubstr("a win for Ash")));
  ben_.Run("muster do confirm");
}

class SealedTurns : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    organiser_.Run("muster new Hexes --preset hex-conquest && muster do begin-turn");
    Invite(ada_, "north");
  }

  void NextTurn() { organiser_.Run("muster do close-phase && muster do begin-turn"); }
};

TEST_F(SealedTurns, AReadyDoesNotLandInTheNextTurn) {
  for (const char* look : {"muster status", "muster do raise name=Guard at=0603 points=500"}) {
    ada_.Run(look);
    NextTurn();
    ExpectFailure(ada_, "muster do ready", 1, HasSubstr("but now it would answer the orders of"));
    ada_.Run("muster do ready");
    NextTurn();
  }
}

TEST_F(SealedTurns, AClosePhaseDoesNotCloseTheNextPhase) {
  Invite(ben_, "referee");
  ben_.Run("muster status");
  NextTurn();
  ExpectFailure(ben_, "muster do close-phase", 1,
                AllOf(HasSubstr("orders of turn 1"), HasSubstr("orders of turn 2")));
}

TEST_F(SealedTurns, AScriptThatLookedOnceIsNotRefusedForTurnsThatItFinished) {
  ada_.Run("muster status");
  for (int turn = 1; turn <= 3; ++turn) {
    organiser_.Run("muster do ready --as east");
    ada_.Run(absl::StrCat("muster do raise name=Guard", turn, " at=0603 points=500"));
    ada_.Run("muster do cancel order=1 && muster do ready");
    NextTurn();
  }
  EXPECT_THAT(ada_.Run("muster status"), StartsWith("Hexes: turn 4"));
}

TEST_F(SealedTurns, AnOrderIsShownAsADraftAndThenWithinTheEntryThatSentIt) {
  const int64_t head = ada_.Head();
  EXPECT_THAT(ada_.Run("muster do raise name=Guard at=0603 points=500 --note 'For the pass'"),
              AllOf(StartsWith("Draft  "), Not(HasSubstr("#"))));
  EXPECT_EQ(ada_.Run("muster do raise name=Levy at=0603 points=600 --json "
                     "| jq -c '.entries[] | [.draft, .number]'"),
            "[true,0]\n");
  ASSERT_EQ(EntryIn(ada_.Run("muster do ready")), head + 1);

  const std::string show = absl::StrCat("muster show ", head + 1);
  EXPECT_THAT(ada_.Run(show), AllOf(HasSubstr("order    1. raise name=Guard"),
                                    HasSubstr("\"For the pass\"\n  order    2. raise name=Levy")));
  EXPECT_THAT(organiser_.Run(show + " --as east"), Not(HasSubstr("raise")));

  organiser_.Run("muster do close-phase");
  const std::string amend = absl::StrCat("muster amend ", head + 1, " --reason Slip --yes ");
  ExpectFailure(organiser_, amend + "points=700", 1, HasSubstr("--order N"));
  ExpectFailure(organiser_, amend + "points=700 --order 0", 2, HasSubstr("numbered from 1"));
  organiser_.Run(amend + "points=700 --order 2");
  EXPECT_EQ(ada_.Balance("army:north-guard"), 500);
  EXPECT_EQ(ada_.Balance("army:north-levy"), 700);
}

TEST_F(SealedTurns, ANewTurnsSeedsAreInTheLogAndTheJsonButNotTheReply) {
  organiser_.Run("muster do close-phase");
  EXPECT_THAT(organiser_.Run("muster do begin-turn"), Not(HasSubstr("seed")));
  EXPECT_THAT(LinesOf(organiser_.Run("muster log")).back(), HasSubstr("seed"));
  organiser_.Run("muster do close-phase");
  EXPECT_THAT(organiser_.Run("muster do begin-turn --json"), HasSubstr(R"("seeded":)"));
}

TEST_F(SealedTurns, UndoingTheOpeningSaysThatASecretWasSeen) {
  ada_.Run("muster do raise name=Guard at=0603 points=500 && muster do ready");
  const int64_t opening = EntryIn(organiser_.Run("muster do close-phase"));
  EXPECT_THAT(organiser_.Run("muster undo --dry-run"),
              HasSubstr(absl::StrCat("Already seen:\n#", opening, "  It opened a secret.")));
}

}  // namespace
}  // namespace muster::e2e

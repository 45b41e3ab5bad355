// Bad input names its cause, says what to try, has its own exit status and appends nothing.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"
#include "e2e/proxy.h"

namespace muster::e2e {
namespace {

class BadInput : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with reserves");
    BeginTurn();
  }
};

TEST_F(BadInput, AnIllegalActionNamesItsRule) {
  ada_.Run("muster do move army=swords-of-chaos to=praag --dice 4");
  EXPECT_EQ(ada_.Try("muster do move army=swords-of-chaos to=kislev"),
            (Outcome{.exit = 1,
                     .err = "Refused: it is the Empire's go. Sides take turns to spend one CP "
                            "(Storm rules: Spending).\nTry: muster status\n"}));
  ExpectFailure(ben_, "muster do move army=reikland to=praag", 1, HasSubstr("route"));
  ExpectFailure(organiser_, "muster adjust reserve:chaos -99,999 --reason Fine --yes", 1,
                HasSubstr("reserve:chaos"));
}

TEST_F(BadInput, AWrongNameGetsASuggestion) {
  ExpectFailure(ada_, "muster do move army=swords-of-chaos to=prag", 1, HasSubstr("Try: praag"));
  ExpectFailure(ada_, "muster do mvoe army=swords-of-chaos to=praag", 1, HasSubstr("move"));
  ExpectFailure(ada_, "muster do move armee=swords-of-chaos to=praag", 1, HasSubstr("armee"));
  ExpectFailure(ada_, "muster table armys", 1, HasSubstr("armies"));
  ExpectFailure(ada_, "muster balance reserve:kaos", 1, HasSubstr("reserve:chaos"));
  ExpectFailure(ada_, "muster stauts", 2, HasSubstr("Try: muster status"));
  ExpectFailure(ada_, "muster mpa", 2, HasSubstr("Try: muster map"));
  ExpectFailure(ada_, "muster log --trun 1", 2, HasSubstr("Try: --turn"));
  ada_.Run("muster do move army='The Swords of Chaos' to=PRÄAG");
}

TEST_F(BadInput, AnImpossibleDieIsNamed) {
  const std::string move = "muster do move army=swords-of-chaos to=praag --dice ";
  ExpectFailure(ada_, move + "7", 1, HasSubstr("a D6 cannot show 7"));
  ExpectFailure(ada_, move + "4,2", 1, HasSubstr("too many dice"));
  ExpectFailure(ada_, move + "ask", 1, HasSubstr("too few dice"));
  ExpectFailure(ada_, move + "four", 2, HasSubstr("\"four\" is not the face of a die"));
}

TEST_F(BadInput, ABrokenSettingsFileIsNamedByItsLine) {
  Overwrite(folder_ / "broken.toml", "system = \"storm\"\n\nmodules = = 3\n");
  ExpectFailure(organiser_, "muster new Broken --file broken.toml", 1, HasSubstr("line 3"));
  ExpectFailure(organiser_, "muster new Broken --file absent.toml", 1,
                HasSubstr("cannot read absent.toml"));
  ExpectFailure(organiser_, "muster new Broken --preset storm-of-chaos --set army_pionts=1", 1,
                HasSubstr("army_pionts"));
  EXPECT_THAT(organiser_.Run("muster campaigns"), Not(HasSubstr("broken")));
  organiser_.Run("muster preset storm-of-chaos > whole.toml && muster new Whole --file whole.toml");
}

TEST_F(BadInput, AScriptIsAllOrNothingAndNamesItsLine) {
  const std::string script =
      "# Tuesday's orders\n"
      "move army=\"Vardek Crom's Kurgan Horde\" to=kislev --dice 4 --as chaos  # a long march\n"
      "\n"
      "muster do pass --as empire --note 'Biding my time'\r\n";
  Overwrite(folder_ / "illegal.txt", script + "capture army=reikland --as chaos\n");
  Overwrite(folder_ / "unclosed.txt", script + "pass --note 'Oh\n");
  Overwrite(folder_ / "sound.txt", script);
  ExpectFailure(organiser_, "muster do --file illegal.txt", 1, HasSubstr("illegal.txt line 5: "));
  ExpectFailure(organiser_, "muster do --file unclosed.txt", 2, HasSubstr("unclosed.txt line 5: "));

  const int64_t head = ada_.Head();
  organiser_.Run("muster do --file sound.txt --dry-run");
  EXPECT_EQ(ada_.Head(), head);
  EXPECT_THAT(organiser_.Run("muster do --file - < sound.txt"), HasSubstr("Biding my time"));
  EXPECT_EQ(ada_.Head(), head + 2);
}

TEST_F(BadInput, BadUsageExitsWith2) {
  ExpectFailure(ada_, "muster do", 2, HasSubstr("needs a verb"));
  ExpectFailure(ada_, "muster do move praag", 2, HasSubstr("\"praag\" is not KEY=VALUE"));
  ExpectFailure(ada_, "muster do pass --note $'\\xff'", 2, HasSubstr("not valid UTF-8"));
  ExpectFailure(ada_, "muster status --at 1 --turn 1", 2, HasSubstr("excludes"));
  ExpectFailure(ada_, "muster status --turn 9999999999", 2, HasSubstr("smaller number"));
  ExpectFailure(organiser_, "muster rewind --to 1", 2, HasSubstr("--reason is required"));
  ExpectFailure(organiser_, "muster adjust reserve:chaos 1,5 --reason R", 2,
                HasSubstr("whole number"));
  ExpectFailure(organiser_, "muster export --format pdf", 2, HasSubstr("one of archive, jsonl"));
}

TEST_F(BadInput, WhatIsNotAllowedExitsWith4) {
  ExpectFailure(ada_, "muster rewind --to 1 --reason Mine --yes", 4, HasSubstr("only a referee"));
  ExpectFailure(ada_, "muster do pass --as empire", 4, HasSubstr("only a referee"));
  ExpectFailure(ada_, "muster new Mine --preset storm-of-chaos", 4, HasSubstr("owner"));
  ExpectFailure(ada_, "muster status --token made-up --server " + address_, 4, HasSubstr("token"));
  ExpectFailure(Someone("stranger"), "muster status --server " + address_, 4,
                HasSubstr("Try: muster login"));
}

TEST_F(BadInput, AServerThatIsNotThereExitsWith3) {
  StopServer();
  const Outcome outcome = ada_.Try("muster do pass --json");
  EXPECT_EQ(outcome.exit, 3);
  EXPECT_THAT(outcome.err, StartsWith("Not reached: the server at " + address_));
  EXPECT_THAT(outcome.out, StartsWith(R"({"refusal":{"reason":"NOT_REACHED",)"));
}

TEST_F(BadInput, AServerThatAnswersWithAFailureWasReached) {
  Meddling full;
  full.storage_failure.set_reason("DISK_FULL");
  full.storage_failure.set_sentence("the server's disk is full");
  full.storage_failure.set_hint("making room on it, then again with the same request id");
  const Proxy server(address_, full);
  ExpectFailure(organiser_,
                absl::StrCat("muster do pass --as chaos --campaign winter-war --server ",
                             server.address(), " --token ", OwnerToken()),
                1,
                AllOf(StartsWith("Failed: the server's disk is full"),
                      HasSubstr("Try: making room on it, then muster log")));
}

TEST_F(BadInput, OutputThatCannotBeWrittenIsAFailure) {
  ExpectFailure(ada_, "muster export --format csv > /dev/full", 1, HasSubstr("cannot write"));
  ExpectFailure(ada_, "muster log > /dev/full", 1, HasSubstr("cannot write"));
}

}  // namespace
}  // namespace muster::e2e

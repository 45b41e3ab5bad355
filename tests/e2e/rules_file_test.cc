// A club's rules file through the real programs: checking it, playing it and mending it.
#include "absl/strings/str_replace.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

constexpr char kFeasts[] = R"(system = "club"
seats = [{ id = "ash", name = "Ash" }, { id = "birch", name = "Birch" }]

[club]
currencies = [{ id = "gold", opening = 10 }]

[[club.actions]]
id = "feast"
help = "Feed a guest."
fields = [{ id = "guest", names = "seat" }]
require = [{ that = "guest ~= me", otherwise = "You are no guest." }]
cost = { gold = 2 }
chance = { dice = "2D6", needs = 7 }
does = """
  local points = success and 3 or 0
  award(me, points)
  say("{me} feasts {guest}.")
"""

[[examples]]
name = "A feast"
play = """
  ash: feast guest=birch --dice 3,4
  expect seats ash gold=8
"""
)";

std::string FeastsWith(const std::string& was, const std::string& now) {
  return absl::StrReplaceAll(kFeasts, {{was, now}});
}

// No server runs, and nobody has logged in.
class CheckingRules : public Club {
 protected:
  void SetUp() override { Overwrite(folder_ / "rules.toml", kFeasts); }
};

TEST_F(CheckingRules, PassesASoundFileAndLeavesNothingBehind) {
  EXPECT_THAT(ada_.Run("muster rules check rules.toml --seasons 2"),
              AllOf(HasSubstr("Played 1 example and 2 random seasons"),
                    HasSubstr("No mistakes were found."), HasSubstr("referee_only")));
  EXPECT_THAT(ada_.Run("muster rules check - --seasons 0 --json <rules.toml"),
              AllOf(HasSubstr(R"("problems":[])"), HasSubstr(R"("examples":1)")));
  EXPECT_EQ(ada_.Run("ls -A"), "rules.toml\n");
}

TEST_F(CheckingRules, FailsForAMistakeAndNamesItsLine) {
  Overwrite(folder_ / "rules.toml", FeastsWith("gold=8", "gold=9"));
  Outcome outcome = ada_.Try("muster rules check rules.toml --seasons 0");
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Failed example at rules.toml line 24"),
                                 HasSubstr("expected gold to be 9, but it is 8")));

  Overwrite(folder_ / "rules.toml", FeastsWith("3 or 0", "3 or guest.nothing"));
  outcome = ada_.Try("muster rules check rules.toml --seasons 1");
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("Script error at rules.toml line 15"), HasSubstr(": feast guest=")));
  EXPECT_THAT(outcome.err, HasSubstr("1 script error"));

  Overwrite(folder_ / "rules.toml", FeastsWith("award(me, points)", "award(me points)"));
  outcome = ada_.Try("muster rules check rules.toml");
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_THAT(outcome.out, StartsWith("rules.toml line 16: "));
}

TEST_F(CheckingRules, PassesWithADoubt) {
  Overwrite(folder_ / "rules.toml",
            std::string(kFeasts) + "[[club.actions]]\nid = 'crown'\ncost = { gold = 9000 }\n");
  EXPECT_THAT(ada_.Run("muster rules check rules.toml --seasons 1"),
              HasSubstr("Doubt at rules.toml line 27"));
}

TEST_F(CheckingRules, SaysWhatIsWrongWithTheCommandLineOrTheInstallation) {
  EXPECT_EQ(ada_.Try("muster rules check rules.toml --seasons 1001").exit, 2);
  EXPECT_THAT(ada_.Try("muster rules check absent.toml").err, HasSubstr("cannot read absent.toml"));
  ada_.Run("mkdir alone && cp \"$(command -v muster)\" alone/");
  ada_.Run("alone/muster rules check rules.toml --seasons 0");
  const Outcome alone = ada_.Try("PATH=$PWD/alone muster rules check rules.toml");
  EXPECT_EQ(alone.exit, 1);
  EXPECT_THAT(alone.err, HasSubstr("musterd beside muster"));
}

class PlayingRules : public Club {
 protected:
  void Start(const std::string& file, const std::string& options = "") {
    Overwrite(folder_ / "rules.toml", file);
    organiser_.Run("muster new Feasts --file rules.toml " + options);
    Invite(ada_, "ash");
  }
};

// 21 of the 36 throws of two dice are 7 or more.
TEST_F(PlayingRules, AnActionHasItsCostOddsHelpAndCompletion) {
  Start(kFeasts);
  constexpr char kTerms[] = "It costs 2 gold and needs 7+ (58%).";
  EXPECT_THAT(ada_.Run("muster actions"),
              AllOf(HasSubstr("muster do feast guest="), HasSubstr(kTerms)));
  EXPECT_THAT(ada_.Run("muster do feast --help"),
              AllOf(HasSubstr("Feed a guest."), HasSubstr(kTerms), HasSubstr("are no guest")));
  EXPECT_THAT(ada_.Run("muster __complete fish 'muster do fe'"), HasSubstr("feast"));
  EXPECT_THAT(ada_.Run("muster __complete fish 'muster do feast guest='"),
              AllOf(HasSubstr("guest=birch"), Not(HasSubstr("guest=ash"))));
}

TEST_F(PlayingRules, AnErrorNamesTheLineOfTheFileThatTheCampaignWasMadeFrom) {
  Start(FeastsWith("guest ~= me", "guest ~= me.host"), "--set club.currencies.gold.opening=50");
  EXPECT_EQ(ada_.Balance("gold:ash"), 50);
  ExpectFailure(ada_, "muster do feast guest=birch", 1, HasSubstr("ine 11"));
}

TEST_F(PlayingRules, AFileMayStillHaveANameWhereAnIdBelongs) {
  Start(std::string(kFeasts) +
        "[[club.territories]]\nid = 'mill'\nname = 'Mill'\nowner = 'Birch'\n");
  EXPECT_THAT(ada_.Run("muster table territory --format csv"), HasSubstr("mill,birch"));
}

TEST_F(PlayingRules, TheyAreMendedFromAFileAfterAPreview) {
  Start(kFeasts);
  organiser_.Run("muster do feast guest=birch --as ash --dice 3,4");
  Overwrite(folder_ / "rules.toml",
            FeastsWith("3 or 0\n  award(me, points)", "5 or 0\n  award(me, points, 'a feast')"));
  const int64_t head = organiser_.Head();
  EXPECT_THAT(organiser_.Run("muster set --file rules.toml --reason Richer"),
              AllOf(HasSubstr("\n-   local points = success and 3 or 0\n-   award(me, points)\n"
                              "+   local points = success and 5 or 0\n"),
                    HasSubstr("Nothing has changed")));
  EXPECT_EQ(organiser_.Head(), head);
  organiser_.Run("muster set --file rules.toml --reason Richer --yes");
  organiser_.Run("muster do feast guest=birch --as ash --dice 3,4");
  EXPECT_THAT(ada_.Run("muster table standings --format csv"), HasSubstr("1,ash,0,0,0,0,8"));

  ExpectFailure(ada_, "muster set --file rules.toml --reason Mine --yes", 4, HasSubstr("referee"));
  ExpectFailure(organiser_, "muster set --reason None", 2, HasSubstr("KEY=VALUE or --file"));
  Overwrite(folder_ / "rules.toml", FeastsWith("award(me, points)", "award(me points)"));
  ExpectFailure(organiser_, "muster set --file rules.toml --reason Slip --yes", 1,
                HasSubstr("ine 16"));
}

}  // namespace
}  // namespace muster::e2e

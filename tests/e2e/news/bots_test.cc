// A bot, and the members who allow it.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class Bots : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with casualties");
    Invite(herald_, "--bot --name Herald");
    BeginTurn();
  }

  const Person herald_ = Someone("herald");
};

TEST_F(Bots, ActOnlyForAMemberWhoAllowsItAndUnderBothNames) {
  ExpectFailure(herald_, "muster do pass --as chaos", 4, HasSubstr("only a referee"));
  ExpectFailure(herald_, "muster do pass --for Ada", 4, HasSubstr("allowed"));
  ada_.Run("muster bot allow Herald");
  ExpectFailure(herald_, "muster do pass --for Ada --as empire", 4, HasSubstr("own seat"));
  ExpectFailure(ben_, "muster do pass --for Ada", 4, HasSubstr("bot"));

  const int64_t entry = EntryIn(
      herald_.Run("muster do move army=swords-of-chaos to=middle-mountains --dice 4 --for Ada"));
  EXPECT_THAT(ben_.Run(absl::StrCat("muster show ", entry)), HasSubstr("Ada through Herald"));
  ExpectFailure(herald_, "muster do pass --for Ben", 4, HasSubstr("allowed"));
  ben_.Run("muster do pass");
  ada_.Run("muster bot stop Herald");
  ExpectFailure(herald_, "muster do pass --for Ada", 4, HasSubstr("allowed"));
  organiser_.Run("muster audit && muster export --format archive -o war && musterd verify war");
}

TEST_F(Bots, AreShownNoSecretOfTheMemberThatTheyActFor) {
  ada_.Run("muster bot allow Herald");
  const std::string filed = herald_.Run(
      "muster do roster army=swords-of-chaos units.0.name=Ogres units.0.models=20 "
      "units.0.points=2000 --for Ada --json");
  EXPECT_THAT(ada_.Run("muster log --json"), HasSubstr("Ogres"));
  EXPECT_THAT(filed + herald_.Run("muster log --json; muster status --json"),
              Not(HasSubstr("Ogres")));
  ExpectFailure(herald_, "muster status --as chaos", 4, Not(HasSubstr("Ogres")));
}

TEST_F(Bots, ASealedOrderNamesTheBotThatGaveItAndIsNotPreviewedForIt) {
  organiser_.Run("muster new Isles --preset hex-conquest");
  Invite(ada_, "north --name Ada");
  Invite(herald_, "--bot --name Herald");
  organiser_.Run("muster do begin-turn");
  ada_.Run("muster bot allow Herald");
  const std::string move = "muster do move army=north-army to=0604 --for Ada";
  herald_.Run(move);
  ExpectFailure(herald_, move + " --dry-run", 4, HasSubstr("no preview"));
  const int64_t ready = EntryIn(ada_.Run("muster do ready"));
  EXPECT_THAT(ada_.Run(absl::StrCat("muster show ", ready)), HasSubstr("(by Ada through Herald)"));
}

TEST_F(Bots, TheExampleGivesCommandsAndTellsTheNews) {
  organiser_.Run("'" MUSTER_SOURCE_DIR "/clients/python/generate' modules");
  const std::string token =
      Trimmed(organiser_.Run("muster invite --bot --name Crier --token-only"));
  ada_.Run("muster bot allow Crier");
  Overwrite(folder_ / "chat", "Ben: pass\nAda: status\nAda:\nAda: pass\n");
  const auto bot = herald_.Start(absl::StrCat(
      "(cat chat; sleep 60) | MUSTER_SERVER=", address_, " MUSTER_TOKEN=", token,
      " PYTHONPATH=modules /usr/bin/python3 -B '" MUSTER_SOURCE_DIR "/clients/python/bot.py'"));
  ASSERT_TRUE(bot->Await("@Ada done") && bot->Await("Chaos passes")) << bot->so_far();
  EXPECT_THAT(bot->so_far().out,
              AllOf(HasSubstr("@Ben refused: "), HasSubstr("@Ada waiting on chaos, to "),
                    HasSubstr("@Ada say ")));
  EXPECT_EQ(ben_.Run("muster log --json | jq -c '.entries[-1].actor | [.name, .bot_name]'"),
            "[\"Ada\",\"Crier\"]\n");
}

}  // namespace
}  // namespace muster::e2e

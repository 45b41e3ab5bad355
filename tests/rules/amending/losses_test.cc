// Correcting a battle's losses from the line of a statement.

#include "muster/battles/v1/events.pb.h"
#include "rules/kit/battles/corrections.h"
#include "rules/modules/fixture.h"
#include "support/amending.h"

namespace muster::test {
namespace {

std::vector<int64_t> SourcesOfLastLine(const Campaign& war, const std::string& account) {
  const auto sources = StatementOf(war, account, "spectator").lines().rbegin()->sources();
  return {sources.begin(), sources.end()};
}

TEST(AmendingLosses, WithoutCasualtiesTheLineLeadsToTheReportThatCounted) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw losses.0.army=reikland losses.0.points=5");
  war.Do("chaos", "report battle=altdorf winner=draw losses.0.army=reikland losses.0.points=1100");
  const int64_t report = TipOf(war);
  war.Do("empire", "confirm battle=altdorf");
  EXPECT_THAT(SourcesOfLastLine(war, "army:reikland"), ElementsAre(report));
  EXPECT_THAT(SourcesOfLastLine(war, "reserve:empire"), IsEmpty());
}

TEST(AmendingLosses, ARulingIsItsOwnSource) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("referee", "rule battle=altdorf winner=draw losses.0.army=reikland losses.0.points=70");
  EXPECT_THAT(SourcesOfLastLine(war, "army:reikland"), ElementsAre(TipOf(war)));
}

TEST(AmendingLosses, AListThatReopensAReportSettlesOnlyItsOwnBattle) {
  const auto play_with = [](const muster::battles::v1::Event& payload) {
    v1::Play play;
    v1::PlayEvent& event = *play.add_events();
    event.mutable_payload()->PackFrom(payload);
    event.mutable_audience()->set_everyone(true);
    return play;
  };
  muster::battles::v1::Event counted;
  counted.mutable_game_counted()->set_battle("altdorf-turn-1");
  v1::Entry before;
  *before.mutable_play() = play_with(counted);
  for (const std::string battle : {"altdorf-turn-1", "nuln-turn-1"}) {
    muster::battles::v1::Event restated;
    restated.mutable_losses_restated()->set_battle(battle);
    restated.mutable_losses_restated()->set_reopens(true);
    EXPECT_EQ(rules::battles::SettlementAfter(before, play_with(restated)).has_value(),
              battle == "altdorf-turn-1");
  }
}

// Two Knights at 40 points fell and one Halberdier at 10. A 4 or more eliminates.
class ListedLosses : public ::testing::Test {
 protected:
  ListedLosses() {
    war_.Do("chaos", "report battle=altdorf winner=draw losses.0.army=reikland losses.0.points=90");
    report_ = TipOf(war_);
    war_.Do("referee for empire",
            "confirm battle=altdorf" +
                InRows("fallen", {"unit=knights models=2", "unit=halberdiers models=1"}),
            {6, 5, 1, /*The Knights' timers:*/ 1, 1, 1, 6, 6, 6});
    confirmation_ = TipOf(war_);
    war_.FallBack();
    war_.IdleThrough(2);
  }

  BattleSeries war_{{"name=Knights models=5 points=200", "name=Halberdiers models=10 points=100"}};
  int64_t report_ = 0;
  int64_t confirmation_ = 0;
};

TEST_F(ListedLosses, AreMendedInOneStepAndEachModelKeepsItsDice) {
  ASSERT_EQ(war_.Lost(), 80);
  ASSERT_THAT(SourcesOfLastLine(war_, "army:reikland"), ElementsAre(confirmation_));
  Amend(war_, {Change(confirmation_, "fallen.0.models=1")});
  EXPECT_EQ(war_.Lost(), 40);  // With the second Knight's 5, the Halberdier would be lost too.
  EXPECT_EQ(war_.OfUnit("rosters", "halberdiers", "models"), "10");
  EXPECT_EQ(war_.View().turn(), 2);
}

TEST_F(ListedLosses, ThePreviewDoesNotTellTheWholeBattleAgain) {
  const v1::AmendResponse preview = Preview(war_, {Change(confirmation_, "fallen.0.models=1")});
  ASSERT_THAT(preview.consequences(0).before(), HasSubstr("Halberdiers: rolled 1"));
  for (const v1::Consequence& consequence : preview.consequences()) {
    if (consequence.fate() == v1::FATE_INSERTED) {
      EXPECT_THAT(consequence.after(), Not(HasSubstr("rolled")));
    }
    for (const v1::Rewording& words : consequence.rewordings())
      EXPECT_THAT(words.was() + words.now(), Not(HasSubstr("Halberdiers: rolled 1")));
  }
}

TEST_F(ListedLosses, AModelThatIsAddedNeedsNewDiceAndTakesNobodyElses) {
  const std::vector<v1::Edit> edits = {Change(confirmation_, "fallen.0.models=3")};
  const v1::AmendResponse preview = Preview(war_, edits);
  ASSERT_TRUE(preview.stopped());
  EXPECT_THAT(preview.consequences(0).next_roll().subject(),
              ::testing::EndsWith("knights / 3rd model"));
  Amend(war_, edits);
  EXPECT_EQ(war_.OfUnit("rosters", "halberdiers", "models"), "10");
}

TEST_F(ListedLosses, AmendingTheReportsFigureSaysWhereTheLossesComeFrom) {
  for (const char* points : {"50", "200"}) {
    const Answer answer =
        TryToAmend(war_, {Change(report_, absl::StrCat("losses.0.points=", points))});
    EXPECT_EQ(answer, "LOSSES_ARE_LISTED");
    EXPECT_THAT(answer.hint, HasSubstr(absl::StrCat("muster amend ", confirmation_, " fallen")));
  }
  Amend(war_, {Change(report_, "losses.0.points=50"), Change(confirmation_, "fallen.0.models=1")});
  EXPECT_EQ(war_.Lost(), 40);
}

}  // namespace
}  // namespace muster::test

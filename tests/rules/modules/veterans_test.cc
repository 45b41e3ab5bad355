// Elite regiments, feats and experience.

#include "rules/conquest/fixture.h"
#include "rules/modules/fixture.h"

namespace muster::test {
namespace {

constexpr char kWithVeterans[] = "casualties veterans";
constexpr char kSwords[] = "name=Swords models=3 points=60 rank=champion";
constexpr char kHero[] = "name=Hero models=1 points=100 role=character";

void Honour(BattleSeries& field) {
  field.Do("empire", "elite army=reikland unit=swords rerolls=3");
  for (const std::string feat : {"Parry", "Riposte", "Lunge"}) {
    field.Do("empire", "feat army=reikland unit=swords name=" + feat);
  }
}

TEST(Veterans, NeedCasualties) {
  const Answer answer = Campaign::TryToCreate({.preset = "storm-of-chaos", .modules = "veterans"});
  EXPECT_EQ(answer, "MODULE_NEEDED");
  EXPECT_THAT(answer.hint, HasSubstr("casualties,veterans"));
  StormCampaign war(kWithVeterans);
  EXPECT_EQ(war.Try("empire", "elite army=reikland unit=swords rerolls=1"), "NO_ROSTER");
}

TEST(Veterans, HonoursAreSecretAndOnTheirOwnersSheet) {
  BattleSeries field({kSwords, kHero, "name=Militia models=5 points=20"}, kWithVeterans);
  Honour(field);
  EXPECT_TRUE(field.LastEntry("chaos").hidden());
  EXPECT_THAT(field.Rows("veterans", "chaos"), IsEmpty());
  EXPECT_THAT(field.Rows("sheets", "empire"), Contains(HasSubstr("Swords: 3 re-rolls")));
  EXPECT_THAT(field.Rows("sheets", "chaos"), Not(Contains(HasSubstr("Swords: "))));
  EXPECT_EQ(field.Try("empire", "elite army=reikland unit=hero rerolls=1"), "NOT_A_REGIMENT");
  EXPECT_EQ(field.Try("empire", "elite army=reikland unit=swords rerolls=-1"), "OUT_OF_RANGE");
  EXPECT_EQ(field.Try("empire", "feat army=reikland unit=militia name=Luck"), "NO_CHAMPION");
  EXPECT_EQ(field.Try("empire", "feat army=middenlanders unit=hero name=Luck"), "UNKNOWN_NAME");
}

TEST(Veterans, AWipedOutRegimentLosesItsRerollsButItsChampionKeepsHisFeats) {
  BattleSeries field({kSwords, kHero}, kWithVeterans);
  Honour(field);
  field.Suffer({"unit=swords models=3"}, {/* the champion */ 3, 1, 6, 1, 1, 1});
  EXPECT_EQ(field.Row("veterans", "reikland/swords"),
            "reikland | swords | 0 | 1 | 0 | Parry; Riposte; Lunge");
}

TEST(Veterans, ARegimentStaysEliteUntilItRouts) {
  BattleSeries field({kSwords, kHero}, kWithVeterans);
  Honour(field);
  field.Suffer({"unit=swords models=2"}, {1, 1});
  EXPECT_EQ(field.OfUnit("veterans", "swords", "rerolls"), "3");
  field.AttackAgain();
  field.Suffer({"unit=swords routed=true"});
  EXPECT_THAT(field.Told("empire"), HasSubstr("Swords: routed, and no longer elite."));
  EXPECT_EQ(field.OfUnit("veterans", "swords", "rerolls"), "0");
}

TEST(Veterans, ReplacementsHaveNoFeats) {
  BattleSeries field({kSwords, kHero}, kWithVeterans);
  Honour(field);
  field.Do("empire", "feat army=reikland unit=hero name=Slayer");
  field.Suffer({"unit=hero models=1", "unit=swords models=1 champion=true"},
               {6, 6, 1, 1, 1, 1, 1, 1});
  EXPECT_EQ(field.Try("empire", "feat army=reikland unit=swords name=Luck"), "NO_CHAMPION");
  field.FallBack();
  field.IdleThrough(4);
  field.Do("empire", "rejoin army=reikland unit=hero");
  field.Do("empire", "rejoin army=reikland unit=swords");
  EXPECT_EQ(field.OfUnit("profiles", "swords", "rank"), "champion");
  EXPECT_THAT(field.Rows("veterans"), ElementsAre("reikland | swords | 0 | 1 | 3 | "));
}

TEST(Veterans, EachBattleCountsAsWonOrLost) {
  for (const auto& [winner, settings, result] : {std::tuple{"empire", "", "won"},
                                                 {"chaos", "", "lost"},
                                                 {"draw", "", "lost"},
                                                 {"draw", "draws_count_as_won=true", "won"}}) {
    BattleSeries field({kSwords}, kWithVeterans, settings);
    field.Do("chaos", std::string("report battle=altdorf winner=") + winner);
    field.DoWithServerDice("empire", "confirm battle=altdorf");
    EXPECT_THAT(field.Rows("experience", "empire"),
                ElementsAre(std::string("altdorf-turn-1 | 1 | reikland | ") + result + " | "));
  }
}

TEST(Veterans, AWinnerWithNoTroopsLeftOnTheTableHasLost) {
  BattleSeries field({kSwords, kHero}, kWithVeterans);
  field.Suffer({"unit=swords routed=true", "unit=hero models=1"}, {1}, "empire");
  EXPECT_THAT(
      field.Rows("experience", "empire"),
      ElementsAre("altdorf-turn-1 | 1 | reikland | lost | No troops were left on the table"));
}

TEST(Veterans, AForfeitIsNoExperience) {
  BattleSeries field({kSwords}, kWithVeterans);
  field.DoWithServerDice("referee", "rule battle=altdorf winner=empire forfeit=true");
  EXPECT_THAT(field.Rows("experience"), IsEmpty());
}

TEST(Veterans, KeepTheirHonoursThroughAMergerAndASplit) {
  ConquestCampaign realm(
      {.armies = {"north a 0101 600", "north b 0101 700"}, .modules = kWithVeterans});
  realm.Do("north", "roster army=north-a" + InRows("units", {kSwords}));
  realm.Do("north", "roster army=north-b" + InRows("units", {kHero}));
  realm.Do("north", "elite army=north-a unit=swords rerolls=2");
  realm.Begin();
  realm.Do("north", "merge army=north-a into=north-b");
  realm.Close();
  EXPECT_THAT(realm.Rows("veterans"), ElementsAre("north-b | swords | 0 | 0 | 2 | "));

  realm.Begin();
  realm.Do("north", "split army=north-b name=c points=600");
  realm.Close();
  realm.Do("north", "roster army=north-b drop_honours=true" + InRows("units", {kHero}));
  realm.Do("north", "roster army=north-c" + InRows("units", {kSwords}));
  EXPECT_THAT(realm.Rows("veterans"), ElementsAre("north-c | swords | 0 | 0 | 2 | "));
}

}  // namespace
}  // namespace muster::test

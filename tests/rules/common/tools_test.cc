// The referee's tools and the house rules, which are the same in every rule system.

#include "rules/conquest/fixture.h"
#include "rules/march/fixture.h"
#include "rules/storm/fixture.h"
#include "support/amending.h"

namespace muster::test {
namespace {

struct System {
  const char* preset;
  const char* seat;
  const char* rival;
  const char* toml = "";  // In place of a preset that has modules on.
};

class EverySystem : public ::testing::TestWithParam<System> {
 protected:
  // The first choice that a form offers.
  std::string First(const std::string& verb, const std::string& field,
                    const std::string& who) const {
    return war_.Choices(who, verb, field).at(0);
  }

  Campaign war_{{.preset = GetParam().preset, .toml = GetParam().toml}};
  const std::string seat_ = GetParam().seat;
  const std::string rival_ = GetParam().rival;
};

INSTANTIATE_TEST_SUITE_P(Tools, EverySystem,
                         ::testing::Values(System{"storm-of-chaos", "chaos", "empire"},
                                           System{"hex-conquest", "north", "east"},
                                           System{"", "albrand", "wildwood",
                                                  "system = 'march'\nmodules = []"}),
                         [](const auto& info) { return info.param.seat; });

TEST_P(EverySystem, APlayerNotesAndRollsInTheOpen) {
  war_.Do(seat_, "note text='We play ties as draws'");
  EXPECT_THAT(war_.Told("spectator"), HasSubstr(": We play ties as draws"));
  war_.Do(seat_, "roll dice=2d6+1 why=Plague", {3, 5});
  EXPECT_THAT(war_.Told("spectator"), HasSubstr("2D6+1 (Plague): 3, 5, making 9."));
  EXPECT_EQ(AnswerOf(Undo(war_, seat_).status()), "ROLLED");
  for (const char* dice : {"six", "2D", "D6+", "-D6", "2D6x"})
    EXPECT_EQ(war_.Try(seat_, absl::StrCat("roll why=X dice=", dice)), "BAD_DICE") << dice;
  for (const char* dice : {"0D6", "101D6", "D1", "D257", "D6+1001"})
    EXPECT_EQ(war_.Try(seat_, absl::StrCat("roll why=X dice=", dice)), "OUT_OF_RANGE") << dice;
}

TEST_P(EverySystem, ARollThatIsUndoneComesUpTheSameWhateverItIsFor) {
  war_.DoWithServerDice(seat_, "roll dice=5D20 why=Plague");
  const Lines first = war_.Rolls();
  Required(Undo(war_));
  war_.DoWithServerDice(seat_, "roll dice=6D20 why=Famine");
  EXPECT_THAT(war_.Rolls(), ::testing::IsSupersetOf(first));
}

TEST_P(EverySystem, PlayersRenameTheirOwnAndARefereeAny) {
  const std::string army = First("rename-army", "army", seat_);
  const std::string place = First("rename-place", "place", seat_);
  war_.Do(seat_, "rename-army army=" + army + " name='The Old Guard'");
  war_.Do(seat_, "rename-place place=" + place + " name=Hearth");
  war_.Do(seat_, "rename-side side=" + seat_ + " name='the Dwarves'");
  EXPECT_EQ(war_.Try(rival_, "rename-army army='the old guard' name=Fools"), "NOT_YOURS");
  EXPECT_EQ(war_.Try(rival_, "rename-place place=hearth name=Pit"), "NOT_YOURS");
  EXPECT_EQ(war_.Try(rival_, "rename-side side='the dwarves' name=Stunties"), "NOT_YOURS");
  EXPECT_EQ(war_.Try(rival_, "rename-side side=" + rival_ + " name='The Dwarves'"), "NAME_TAKEN");
  EXPECT_EQ(war_.Try(rival_, "rename-side side=" + rival_ + " name=Draw"), "NAME_TAKEN");
  EXPECT_EQ(war_.Try(seat_, "rename-place place=hearth name=Hearth"), "NO_CHANGE");
  war_.Do("referee", "rename-army army=" + army + " name='The New Guard'");
  EXPECT_EQ(war_.Told(), "The Old Guard will now be known as The New Guard.");
  war_.Do(seat_, "note text=Hello");
  EXPECT_EQ(war_.Told(), "The Dwarves note: Hello");
  war_.Set("battles.days_to_play=7");  // The settings are still sound.
}

TEST_P(EverySystem, CasualtiesAreSwitchedOnBetweenTurnsAndThenRostersAreFiled) {
  const std::string roster = "roster army=" + First("rename-army", "army", seat_) +
                             " units.0.name=Ogres units.0.models=4 units.0.points=100";
  const std::string before = war_.Digest();
  ASSERT_EQ(war_.Try(seat_, roster), "UNKNOWN_NAME");
  EXPECT_EQ(war_.TryOverride("add-module module=veterans"), "MODULE_NEEDED");
  war_.Override("add-module module=casualties");
  EXPECT_EQ(war_.TryOverride("add-module module=casualties"), "NO_CHANGE");
  Required(Undo(war_));
  EXPECT_EQ(war_.Digest(), before);

  for (const char* module : {"casualties", "veterans", "weather"})
    war_.Override(absl::StrCat("add-module module=", module));
  war_.Restart();
  war_.Do(seat_, roster);
  war_.Set("casualties.eliminated_on=5");
  war_.DoWithServerDice("referee", "begin-turn");
  EXPECT_NE(war_.Fact("weather"), "absent");
  EXPECT_EQ(war_.TryOverride("add-module module=reserves"), "WRONG_PHASE");
}

TEST_P(EverySystem, TheRefereeEndsItAndTheStandingsRemain) {
  war_.Override("end-campaign winner=" + rival_);
  EXPECT_EQ(war_.Ending(), rival_ + " by ruling");
  EXPECT_NE(war_.Row("standings", rival_), "absent");
  Required(Undo(war_));
  war_.Override("end-campaign");
  EXPECT_THAT(war_.Ending(), ::testing::StartsWith("draw"));  // Everyone starts level.
}

TEST(StormTools, AModuleThatCountsLossesOpensEachArmyAtTheAgreedSize) {
  StormCampaign war;
  war.Do("chaos", "agree-size points=1500");
  war.Do("empire", "agree-size points=1500");
  war.Override("add-module module=reserves");
  EXPECT_EQ(war.Balance("army:reikland"), 1500);
  war.Begin();
  EXPECT_EQ(war.Balance("reserve:empire"), 1000 + 200);
}

TEST(StormTools, ACarriedBattleLocksItsArmiesWhileTheRestPlayOn) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("referee", "carry-over battle=altdorf");
  ASSERT_EQ(war.Phase(), "between-turns");
  EXPECT_EQ(war.TryOverride("set-position army=reikland at=nuln"), "IN_BATTLE");
  war.Put("kurgan-horde", "nuln");
  war.Begin(1);
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=talabheim", {6}), "IN_BATTLE");
  EXPECT_EQ(war.Try("chaos", "move army=kurgan-horde to=altdorf", {6}), "IN_BATTLE");
  war.Fight("altdorf", "chaos");
  EXPECT_THAT(war.Territory("altdorf"), ::testing::StartsWith("empire"));
  war.PassAll();
  EXPECT_THAT(war.Territory("altdorf"), ::testing::StartsWith("chaos"));
}

TEST(StormTools, TheStandingsDoNotEndItWhileAResultWaitsToTakeEffect) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("referee", "carry-over battle=altdorf");
  war.Do("referee", "rule battle=altdorf winner=chaos");
  EXPECT_EQ(war.TryOverride("end-campaign"), "RESULT_PENDING");
  EXPECT_EQ(war.TryOverride("end-campaign winner=chaos"), "OK");
}

TEST(StormTools, NoSideIsCalledTheReferee) {
  StormCampaign war;
  EXPECT_EQ(war.Try("chaos", "rename-side side=chaos name='The Referee'"), "NAME_TAKEN");
}

TEST(StormTools, AHouseRollOutlastsAnotherDieAndNewSeeds) {
  StormCampaign war;
  war.DoWithServerDice("chaos", "roll dice=10D20 why=Plague");
  const std::string first = war.Told();
  Required(Undo(war));
  war.DoWithServerDice("chaos", "roll dice=10D6 why=Plague");
  Required(Undo(war));
  Required(war.As("referee").RotateSeeds({}));
  war.DoWithServerDice("chaos", "roll dice=10D20 why=Plague");
  EXPECT_EQ(war.Told(), first);
}

TEST(StormTools, AVoidBattleCostsNothingAndCountsForNobody) {
  StormCampaign war("casualties veterans");
  war.Do("empire", "roster army=reikland units.0.name=Knights units.0.models=5 units.0.points=200");
  war.Put("swords-of-chaos", "talabheim");
  war.Give("chaos", {"talabheim"});
  war.Begin(1);
  war.Do("chaos", "move army=swords-of-chaos to=altdorf", {6});
  war.Override("set-status army=middenlanders status=defeated");
  war.PassAll();
  const Lines territories = war.Rows("territories");

  EXPECT_EQ(war.Try("empire", "void-battle battle=altdorf"), "REFEREE_ONLY");
  war.Do("referee", "void-battle battle=altdorf");
  EXPECT_THAT(war.Kinds(), Not(Contains("experience-counted")));
  EXPECT_EQ(war.Phase(), "between-turns");
  EXPECT_EQ(war.Rows("territories"), territories);
  EXPECT_EQ(war.Army("swords-of-chaos"), "talabheim fit");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "basis"), "void");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "winner"), "");
  EXPECT_EQ(war.Row("standings", "chaos"), "chaos | 3 | 2 | 4000 | 0 | 0 | 0");
}

TEST(StormTools, ABattleWithAGameThatCountsCannotBeVoided) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("referee", "agree-games battle=altdorf games=2");
  war.Fight("altdorf", "chaos");
  EXPECT_EQ(war.Try("referee", "void-battle battle=altdorf"), "GAME_COUNTED");
}

TEST(StormTools, AnAddedTerritoryAndArmyPlayLikeAnyOther) {
  StormCampaign war("reserves");
  war.Override(
      "add-territory name='Wolfenburg' kind=settlement defence=1 from=praag difficulty=4 "
      "owner=empire");
  EXPECT_EQ(war.Territory("wolfenburg"), "empire DV1");
  EXPECT_EQ(war.TryOverride("add-territory name=Praag kind=wild defence=0 from=nuln difficulty=2"),
            "NAME_TAKEN");
  EXPECT_EQ(war.TryOverride("add-army name=Raiders side=chaos at=wolfenburg"),
            "NOT_YOUR_TERRITORY");
  EXPECT_EQ(war.TryOverride("add-army name=Raiders side=chaos at=altdorf"), "ENEMY_ARMY");
  war.Override("add-army name='The Ostlanders' side=empire at=wolfenburg points=1200");
  EXPECT_EQ(war.Balance("army:ostlanders"), 1200);
  EXPECT_EQ(war.TryOverride("add-army name=More side=empire at=wolfenburg"), "NO_ROOM");
  war.Set("storm.spy_cp=2");
  war.Begin(0, 1);
  EXPECT_THAT(war.Statement("reserve:empire").back(), HasSubstr("Wolfenburg"));
  war.Do("empire", "move army=ostlanders to=praag", {4});
  EXPECT_EQ(war.Army("ostlanders"), "praag fit");
}

TEST(StormTools, TheMostTerritoriesWinWhenTheRefereeNamesNobody) {
  StormCampaign war;
  war.Give("empire", {"nuln"});
  EXPECT_THAT(war.Rows("standings").front(), ::testing::StartsWith("empire | 3"));
  war.Override("end-campaign");
  EXPECT_EQ(war.Ending(), "empire by territories");
}

TEST(Deadlines, ABattlesIsMovedByDaysOrToADate) {
  StormCampaign war;
  EXPECT_EQ(war.Try("referee", "move-deadline days=3"), "NO_DEADLINE");
  war.AttackAltdorf();
  war.Wait(int64_t{15} * 24);
  ASSERT_THAT(war.Waiting(), Contains("chaos: report (overdue)"));
  EXPECT_EQ(war.Try("referee", "move-deadline days=3"), "MISSING_FIELD");
  EXPECT_EQ(war.Try("referee", "move-deadline battle=altdorf date=1999-01-01"), "OUT_OF_RANGE");
  EXPECT_EQ(war.Try("referee", "move-deadline battle=altdorf date=03/04/2030"), "BAD_DATE");
  EXPECT_EQ(war.Try("referee", "move-deadline battle=altdorf date=2030-02-30"), "BAD_DATE");
  war.Do("referee", "move-deadline battle=altdorf days=3");
  war.Wait(71);
  EXPECT_THAT(war.Waiting(), Contains("chaos: report"));
  war.Wait(2);
  EXPECT_THAT(war.Waiting(), Contains("chaos: report (overdue)"));
  war.Do("referee", "move-deadline battle=altdorf date=2030-02-28");
  EXPECT_EQ(war.Cell("battles", "altdorf-turn-1", "due"), "2030-02-28");
}

TEST(Deadlines, ALatePlayerHasAFullOneAndTheOrdersCanBeMoved) {
  ConquestCampaign realm({.settings = "orders.days_to_order=7"});
  realm.Begin();
  realm.Wait(int64_t{6} * 24);
  realm.Do("referee", "join name=Isles home=0606");
  realm.Wait(int64_t{2} * 24);
  EXPECT_THAT(realm.Waiting(), AllOf(Contains("north: move raise resupply ready (overdue)"),
                                     Contains("isles: move raise resupply ready")));
  realm.Do("referee", "move-deadline days=1");
  EXPECT_THAT(realm.Waiting(), Contains("north: move raise resupply ready"));
  realm.Wait(int64_t{2} * 24);
  EXPECT_THAT(realm.Waiting(), AllOf(Contains("north: move raise resupply ready (overdue)"),
                                     Contains("isles: move raise resupply ready")));
}

TEST(Deadlines, AChoicesCanBeMoved) {
  ConquestCampaign realm(
      {.hexes = {"0604"}, .armies = {"north army 0505 1000", "east army 0505 1000"}});
  realm.March({});
  realm.Rule("winner=north");
  realm.Wait(int64_t{3} * 24);
  ASSERT_THAT(realm.Waiting(), ElementsAre(HasSubstr("overdue")));
  realm.Do("referee", "move-deadline days=1");
  EXPECT_THAT(realm.Waiting(), ElementsAre(Not(HasSubstr("overdue"))));
}

TEST(ConquestTools, AVoidBattleLeavesBothArmiesToMeetAgainOrPart) {
  ConquestCampaign realm(
      {.hexes = {"0504"}, .armies = {"north army 0505 1000", "east army 0505 1000"}});
  realm.March({});
  realm.Do("referee", "void-battle battle=0505");
  EXPECT_EQ(realm.Phase(), "between-turns");
  EXPECT_EQ(realm.Owner("0505"), "");
  realm.March({"north-army 0504"});
  EXPECT_EQ(realm.Owner("0505"), "east");
}

TEST(ConquestTools, AHexAndAnArmyAreAdded) {
  ConquestCampaign realm;
  EXPECT_EQ(realm.TryOverride("add-army name=Guard side=north at=0505"), "NOT_KNOWN_GROUND");
  EXPECT_EQ(realm.TryOverride("add-territory hex=0505 terrain=lake owner=north"), "IMPASSABLE");
  realm.Override("add-territory hex=0505 terrain=farmland owner=north");
  EXPECT_EQ(realm.TryOverride("add-territory hex=0505 terrain=hills"), "ALREADY_EXPLORED");
  realm.Override("add-army name=Guard side=north at=0505 points=800");
  EXPECT_EQ(realm.Points("north-guard"), 800);
  EXPECT_EQ(realm.Reserve("north"), 6000);
  EXPECT_EQ(realm.Cell("standings", "north", "income"), "150");  // A city on plains, and farmland.
}

TEST(MarchTools, AVoidBattleIsNotFoughtAgainThatTurn) {
  MarchCampaign war({.formations = {"red host 0305 500", "blue host 0304 500"}});
  war.March({"blue-host to=0305"});
  if (war.Phase() == "scenarios") war.Close();
  war.Do("referee", "void-battle battle=0305");
  ASSERT_EQ(war.Phase(), "withdrawals");
  war.Close();
  EXPECT_EQ(war.Phase(), "between-turns");
  EXPECT_EQ(war.Ep("red-host"), 0);
  war.March();
  if (war.Phase() == "scenarios") war.Close();
  EXPECT_EQ(war.Phase(), "battles");
}

TEST(MarchTools, ARealmJoinsAndACityAndAFormationAreAdded) {
  MarchCampaign war({.formations = {"red host 0305 500", "blue host 0601 500"}});
  war.Begin();
  EXPECT_EQ(war.Try("referee", "join name=Isles race=skaven home=0305 points=900"), "HEX_TAKEN");
  war.Do("referee", "join name=Isles race=skaven home=0310 points=900");
  EXPECT_THAT(war.Waiting(), Contains("isles: plan ally regroup ready"));
  EXPECT_EQ(war.TryOverride("add-territory hex=0310 site=city"), "HEX_TAKEN");
  war.Override("add-territory hex=0312 site=city owner=isles");
  EXPECT_EQ(war.TryOverride("add-army name=Guard side=isles at=0305 points=400"), "ENEMY_ARMY");
  war.Override("add-army name=Guard side=isles at=0312 points=400");
  EXPECT_EQ(war.Cell("standings", "isles", "points"), "1300");
  war.Do("referee for isles", "plan army=isles-guard to=0313");
  war.DoWithServerDice("referee", "close-phase");
  EXPECT_EQ(war.At("isles-guard"), "0313");
  war.Set("march.allowance=7");
  war.Override("end-campaign");
  EXPECT_EQ(war.Ending(), "isles by sites");
}

}  // namespace
}  // namespace muster::test

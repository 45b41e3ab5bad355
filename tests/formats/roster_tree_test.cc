// What is made of BattleScribe's, New Recruit's and Old World Builder's files.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_replace.h"
#include "formats/rosters.h"

namespace muster {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::string Chosen(const std::string& type, int number, const std::string& name, int points,
                   const std::string& inner = "", const std::string& children = "") {
  return absl::StrCat("<selection type='", type, "' number='", number, "' name='", name,
                      "'><costs><cost name='pts' value='", points, "'/></costs>", inner,
                      "<selections>", children, "</selections></selection>");
}

std::string Stats(const std::string& type, const std::map<std::string, std::string>& stats) {
  std::string line = absl::StrCat("<profiles><profile typeName='", type, "'><characteristics>");
  for (const auto& [name, value] : stats)
    absl::StrAppend(&line, "<characteristic name='", name, "'>", value, "</characteristic>");
  return line + "</characteristics></profile></profiles>";
}

std::string Category(const std::string& name) {
  return "<categories><category primary='true' name='" + name + "'/></categories>";
}

std::string RosterOf(const std::string& selections) {
  return "<roster><forces><force><selections>" + selections +
         "</selections></force></forces></roster>";
}

TEST(Counts, TakeInBlocksUpgradesAndWarbands) {
  EXPECT_THAT(UnitsIn(Sample("counts.ros")), ElementsAre("Marsh Spears 40 240", "Town Watch 10 40",
                                                         "Captain Orm 1 80", "Raider 10 60"));
  EXPECT_THAT(TraitsIn(Sample("counts.ros")),
              ElementsAre("role=troops", "role=troops wounds=1 rank=champion",
                          "role=character wounds=3 rank=hero", "role=troops wounds=1"));
}

TEST(Counts, TakeABlockThatIsAnUpgradeButNoPairOfWeapons) {
  EXPECT_THAT(UnitsIn(RosterOf(
                  Chosen("unit", 1, "Reavers", 0, "", Chosen("upgrade", 2, "10 Reavers", 160)) +
                  Chosen("model", 1, "Giant", 200, "", Chosen("upgrade", 1, "2 Clubs", 10)))),
              ElementsAre("Reavers 20 160", "Giant 1 210"));
}

TEST(Counts, TakeRankAndFileThatHaveOnlyTheirName) {
  const auto unit = [](const char* model) {
    return RosterOf(Chosen("unit", 1, "Town Archers", 0, "", Chosen("upgrade", 12, model, 96)));
  };
  EXPECT_THAT(UnitsIn(unit("Town Archer")), ElementsAre("Town Archers 12 96"));
  EXPECT_THAT(UnitsIn(unit("Archer")), ElementsAre("Town Archers 12? 96"));
  EXPECT_THAT(UnitsIn(unit("Yeoman")), ElementsAre("Town Archers 1? 96"));
}

TEST(Counts, FlagAHangerOnAndDoNotCountAChampionTwice) {
  const std::string usual = Stats("Model", {{"M", "4"}, {"W", "1"}});
  const auto with = [&](const std::string& extra) {
    return RosterOf(Chosen("unit", 1, "Mob", 0, usual, Chosen("model", 20, "Mobster", 60) + extra));
  };
  const std::string whirler =
      Chosen("upgrade", 1, "Whirler", 25, Stats("Model", {{"M", "2D6"}, {"W", "1"}}));
  EXPECT_THAT(UnitsIn(with(whirler)), ElementsAre("Mob 20? 85"));
  EXPECT_THAT(UnitsIn(with(Chosen("upgrade", 1, "Loudmouth", 8, usual))), ElementsAre("Mob 20 68"));
  EXPECT_THAT(TraitsIn(with(Chosen("upgrade", 1, "Loudmouth", 8, usual))),
              ElementsAre("role=troops wounds=1 rank=champion rank?"));
}

TEST(Counts, GatherEachKindOfAHerosFollowers) {
  const auto followers = [](const char* name, int number, int each, const char* wounds) {
    return Chosen(
        "upgrade", 1, name, 0, Stats("Warrior", {{"Wounds", wounds}}),
        Chosen("model", number, "Warrior", number * each) + Chosen("upgrade", 1, "Spear", 5));
  };
  const std::string file =
      RosterOf(Chosen("upgrade", 1, "Chief", 0, Category("Hero of Valour"),
                      Chosen("upgrade", 1, "Warband", 0, "",
                             followers("Raider", 6, 5, "1") + followers("Troll", 1, 100, "3") +
                                 followers("Raider", 4, 5, "1")) +
                          Chosen("model", 1, "Chief", 90, Stats("Hero", {{"Wounds", "2"}}))));
  EXPECT_THAT(UnitsIn(file), ElementsAre("Chief 1 90", "Raider 10 60", "Troll 1 105"));
  EXPECT_THAT(TraitsIn(file), ElementsAre("role=character wounds=2 rank=hero",
                                          "role=troops wounds=1", "role=troops wounds=3"));
}

TEST(Counts, AreStandsAndHitsInWarmaster) {
  EXPECT_THAT(UnitsIn(Sample("warmaster.ros")),
              ElementsAre("General 1 125", "Billmen 3 45", "Lancers 3 105"));
  EXPECT_THAT(TraitsIn(Sample("warmaster.ros")),
              ElementsAre("role=character leadership=9 rank=general", "role=troops wounds=3",
                          "role=troops cavalry=true wounds=3"));
  const std::string skirmishers =
      Chosen("upgrade", 1, "Skirmishers", 25, Stats("Unit", {{"Hits", "3"}, {"Unit Size", "+1"}}));
  EXPECT_THAT(
      UnitsIn(RosterOf(Chosen("unit", 2, "Billmen", 90,
                              Stats("Unit", {{"Hits", "3"}, {"Unit Size", "3"}}), skirmishers))),
      ElementsAre("Billmen 4 70", "Billmen 3 45"));
}

TEST(Counts, OfAFileWithNoPointsAreReadAndItsPointsFlagged) {
  const std::string file =
      RosterOf(Chosen("upgrade", 1, "Game type", 0) + Chosen("model", 2, "Scout", 0));
  EXPECT_THAT(UnitsIn(file), ElementsAre("Scout 2 2"));
  EXPECT_THAT(TraitsIn(file), ElementsAre("role=troops points?"));
}

TEST(Traits, ComeFromProfilesAndNeverFromACategoryThatExcludesThem) {
  EXPECT_THAT(
      TraitsIn(Sample("old-world.json")),
      ElementsAre("role=troops undead=true regenerates=true",
                  "role=troops cavalry=true light_cavalry=true", "role=troops war_machine=true"));
  for (const char* category : {"Non-character units", "Not cavalry", "Hatred (Undead)"}) {
    EXPECT_THAT(TraitsIn(RosterOf(Chosen("model", 5, "Levy", 50, Category(category)))),
                ElementsAre("role=troops"))
        << category;
  }
}

TEST(Traits, AreFoundInAFileThatNamesNoGroups) {
  EXPECT_THAT(UnitsIn(Sample("no-groups.ros")), ElementsAre("Baron 1 140", "Pikemen 20 110"));
  EXPECT_THAT(TraitsIn(Sample("no-groups.ros")),
              ElementsAre("role=character cavalry=true wounds=3 leadership=9 rank=hero "
                          "items.0.name=Blade of Dusk items.0.points=40",
                          "role=troops leadership=7 rank=champion"));
}

TEST(Traits, FlagWhatIsOnlyLikelyToBeAMagicItem) {
  const auto lord = [](const char* option, int points) {
    return TraitsIn(RosterOf(
        Chosen("unit", 1, "Baron", 80, Category("Lords"), Chosen("upgrade", 1, option, points))));
  };
  EXPECT_THAT(
      lord("Horn of Dawn", 30),
      ElementsAre("role=character rank=hero items.0.name=Horn of Dawn items.0.points=30 items?"));
  EXPECT_THAT(lord("Skullsplitter", 30), ElementsAre("role=character rank=hero items?"));
  EXPECT_THAT(lord("Battle Standard Bearer", 25), ElementsAre("role=character rank=hero"));
  EXPECT_THAT(lord("Horse bow", 5), ElementsAre("role=character rank=hero"));
}

TEST(Traits, FlagWoundsThatARosterCannotHold) {
  EXPECT_THAT(TraitsIn(RosterOf(Chosen("model", 1, "Titan", 500, Stats("Unit", {{"W", "35"}})))),
              ElementsAre("role=troops wounds=20 wounds?"));
}

TEST(Names, AreThePlayersOwn) {
  EXPECT_THAT(UnitsIn(Sample("twins-1.ros")), ElementsAre("Green Levy 10 100", "Old Guard 30 300"));
  EXPECT_THAT(TraitsIn(Sample("twins-2.ros")), ElementsAre("role=troops type=Spearmen"));
}

TEST(OldWorldBuilder, IsSummedFromItsActiveOptions) {
  EXPECT_THAT(UnitsIn(Sample("list.owb.json")), ElementsAre("Captain 1 120", "Spearmen 20 180"));
  EXPECT_THAT(RosterIn(Sample("list.owb.json")).findings().notes(),
              Contains("list: it is a list for 500 points, and its units come to 300"));
  // 60+30+12+4+2*20; 20*(5+1)+6+6+25+3*10; 11+7*8; 5*4.
  EXPECT_THAT(
      UnitsIn(Sample("options.owb.json")),
      ElementsAre("Old Morrow 1 146", "Bone Guard 20 187", "Hound Keeper 8? 67", "Shades 5 20"));
  EXPECT_THAT(
      TraitsIn(Sample("options.owb.json")),
      ElementsAre("role=character type=Grave Caller cavalry=true wizard_level=2 necromancer=true "
                  "items.0.name=Grave Dust items.0.points=20 items.1.name=Grave Dust "
                  "items.1.points=20",
                  "role=troops rank=champion undead=true regenerates=true "
                  "items.0.name=Pale Banner items.0.points=25",
                  "role=troops", "role=troops"));
}

TEST(OldWorldBuilder, RefusesANumberThatIsNone) {
  EXPECT_THAT(UnitsIn(absl::StrReplaceAll(Sample("list.owb.json"), {{"116", "\"many\""}})),
              ElementsAre("list: the points of \"Captain\" cannot be \"many\""));
  EXPECT_THAT(UnitsIn(Repeat("{\"core\":[", 1000)), ElementsAre(HasSubstr("nested more than")));
}

TEST(ReadRoster, RefusesMoreSelectionsThanAnyRosterHas) {
  EXPECT_THAT(UnitsIn(RosterOf(Repeat("<selection/>", 20'001))),
              ElementsAre(HasSubstr("more than 20,000")));
  EXPECT_THAT(UnitsIn(RosterOf(Chosen("unit", 1, "Levy", 5,
                                      "<profiles>" + Repeat("<profile/>", 301) + "</profiles>"))),
              ElementsAre(HasSubstr("more than 300 profiles")));
}

}  // namespace
}  // namespace muster

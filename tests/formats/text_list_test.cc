// Army lists as text. Each sample is in the layout of one builder.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_replace.h"
#include "formats/rosters.h"

namespace muster {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(TextList, WithSectionsIsReadHoweverItWasPasted) {
  const std::string list = Sample("list-sections.txt");
  for (const std::string& pasted :
       {list, absl::StrReplaceAll(list, {{"\n", "\r\n"}}), "\uFEFF```\n" + list + "```",
        absl::StrReplaceAll(list, {{" ", "\u00A0"}}), absl::StrReplaceAll(list, {{"\n\n", "\n"}}),
        absl::StrReplaceAll(list, {{"\n", "\n\n"}}),
        absl::StrReplaceAll(list, {{"pts", "Punkte"}})}) {
    EXPECT_THAT(UnitsIn(pasted), ElementsAre("Captain 1 120", "Spearmen 20 180", "Archers 10 100"))
        << pasted;
    EXPECT_THAT(TraitsIn(pasted),
                ElementsAre("role=character rank=general", "role=troops", "role=troops"));
    EXPECT_EQ(RosterIn(pasted).stated_points(), 400);
  }
}

TEST(TextList, OfWarmasterCountsUnitsAndFlagsTheirStands) {
  EXPECT_THAT(UnitsIn(Sample("list-warmaster.txt")),
              ElementsAre("Billmen 3? 45", "Billmen 3? 45", "Billmen 3? 45", "Billmen 3? 45",
                          "Lancers 3? 105", "General 1 125"));
  EXPECT_EQ(RosterIn(Sample("list-warmaster.txt")).stated_points(), 410);
  EXPECT_THAT(UnitsIn("Warmaster\n115 - 2 Billmen\n    - 1 Skirmishers (25)\n160 - 2 Hero\n"),
              ElementsAre("Billmen 3? 70", "Billmen 3? 45", "Hero 1 80", "Hero 1 80"));
}

TEST(TextList, ThatIsPricedLikeWarmasterButDoesNotSaySoIsFlagged) {
  EXPECT_THAT(UnitsIn("General 125\n4 Billmen 180\n2 Lancers 210\n"),
              ElementsAre("General 1 125", "Billmen 4? 180", "Lancers 2? 210"));
  EXPECT_THAT(UnitsIn("General 125\n4 Ogres 140\n10 Archers 80\n"),
              ElementsAre("General 1 125", "Ogres 4 140", "Archers 10 80"));
}

TEST(TextList, OfBattleScribeHasItsModelsAmongItsOptions) {
  EXPECT_THAT(UnitsIn(Sample("battlescribe.txt")),
              ElementsAre("Marshal Edda, Warden of the Fords 1 160", "Ford Guard 20 400",
                          "Spearmen 25 300", "Toll Engine 1? 150"));
  EXPECT_THAT(TraitsIn(Sample("battlescribe.txt")),
              ElementsAre("role=character cavalry=true rank=general "
                          "items.0.name=Ferryman's Lantern items.0.points=25",
                          "role=troops rank=champion", "role=troops rank=champion undead=true",
                          "role=troops"));
  EXPECT_EQ(RosterIn(Sample("battlescribe.txt")).stated_points(), 1010);
}

TEST(TextList, OfAnAppOrATournamentCountsModelsAndNotTheirWeapons) {
  EXPECT_THAT(UnitsIn(Sample("official-app.txt")),
              ElementsAre("Marshal 1 95", "Ford Guard 10 180", "Toll Engine 1? 120"));
  EXPECT_THAT(UnitsIn(Sample("tournament.txt")),
              ElementsAre("Marshal 1 110", "Ford Guard 10 180", "Toll Engine 1 120"));
  EXPECT_THAT(UnitsIn("Core\nSpearmen [200 pts]:\n• 20x Spearman: Spear\n• 1x Warden: Spear\n"
                      "• 1x Standard Bearer: Spear\n"),
              ElementsAre("Spearmen 20 200"));
}

TEST(TextList, InMarkdownHasItsRulesAndCharacteristics) {
  EXPECT_THAT(UnitsIn(Sample("markdown.txt")),
              ElementsAre("Hedge Wizard 1 140", "Spearmen 20 180", "Outriders 5 100"));
  EXPECT_THAT(
      TraitsIn(Sample("markdown.txt")),
      ElementsAre("role=character wounds=2 leadership=7 wizard_level=2 necromancer=true",
                  "role=troops rank=champion", "role=troops cavalry=true light_cavalry=true"));
}

TEST(TextList, MayHaveItsPointsFirstOrItsUnitsUnderALeader) {
  EXPECT_THAT(UnitsIn(Sample("points-first.txt")),
              ElementsAre("Marshal 1 320", "Spearmen 50 575", "Archers 10 105"));
  EXPECT_THAT(UnitsIn(Sample("regiments.txt")), ElementsAre("Marshal 1 90", "Ford Guard 6 520"));
}

TEST(TextList, FlagsACountThatItLacksOrThatMayBeOfUnits) {
  EXPECT_THAT(UnitsIn("Host 710/2000 pts\nDrops: 1\n\nRegiment 1\nSeer (280)*\nLevy (90)\n"
                      "• Reinforced\n2 × Guard (340)\n\nFaction Terrain\nObelisk\n"),
              ElementsAre("Seer 1 280", "Levy 1? 90", "Guard 2? 340"));
}

TEST(TextList, TypedByHandSaysWhatItLeavesOutAndHowItsTotalDiffers) {
  const std::string list = Sample("typed.txt");
  EXPECT_THAT(UnitsIn(list),
              ElementsAre("Captain 1 120", "Spearmen 20 180", "Archers 10 100", "Levy 30 90"));
  EXPECT_THAT(RosterIn(list).findings().notes(),
              testing::IsSupersetOf({HasSubstr("line 9, \"12 Slingers\", has no points"),
                                     HasSubstr("1,490 points, but its units come to 490")}));
  EXPECT_THAT(UnitsIn("Dragon Lord 600\n10 Archers ..... 100\n"),
              ElementsAre("Dragon Lord 1? 600", "Archers 10 100"));
  EXPECT_THAT(UnitsIn("20 Spearmen \"Old Guard\" [180 pts]"), ElementsAre("Old Guard 20 180"));
}

TEST(TextList, AddsOptionsToTheirUnitOnlyIfItsTotalSaysSo) {
  const std::string list = "20 Spearmen - 160 pts\n- Shields - 20 pts\n10 Archers - 100 pts\n";
  EXPECT_THAT(UnitsIn(list + "Total: 280"), ElementsAre("Spearmen 20 180", "Archers 10 100"));
  EXPECT_THAT(UnitsIn(list + "Total: 260"), ElementsAre("Spearmen 20 160", "Archers 10 100"));
  EXPECT_THAT(TraitsIn(list + "Total: 260"), ElementsAre("role=troops", "role=troops"));
  EXPECT_THAT(TraitsIn(list), ElementsAre("role=troops points?", "role=troops"));
}

TEST(TextList, NeverSplitsARegimentIntoCharacters) {
  for (const char* between : {"Core choices:\n", "\nThe rest\n", ""}) {
    const std::string list =
        absl::StrCat("Characters\nCaptain - 80 pts\n", between, "20 Spearmen - 120 pts");
    EXPECT_THAT(UnitsIn(list), ElementsAre("Captain 1 80", "Spearmen 20 120")) << between;
  }
  EXPECT_THAT(TraitsIn("20 Spearmen - 120 pts\nGeneral\n"), ElementsAre("role=troops role?"));
  EXPECT_THAT(UnitsIn("Horus the Warmaster - 500 pts\n20 Legionaries - 300 pts"),
              ElementsAre("Horus the Warmaster 1? 500", "Legionaries 20 300"));
}

TEST(TextList, CountsEveryLineOfModelsOrSaysWhichItLeavesOut) {
  EXPECT_THAT(
      UnitsIn(
          "Wardens [130pts]\n. 5x Warden (Pike)\n. 5x Warden (Bow)\n\n"
          "Scout Squad [90pts]\n. 3x Ranger: 3x Bow\n. Ranger Alpha: Bow\n. Sergeant of Foot\n\n"
          "Levy [100pts]\n. 4x Levy: 4x Club\n. Levy Sergeant\n"),
      ElementsAre("Wardens 10 130", "Scout Squad 4? 90", "Levy 5 100"));
  EXPECT_THAT(UnitsIn("Levy (90 points)\n• Attached as: Guard\n  • 1x Reeve\n    • 1x Axe\n  • 9x "
                      "Levy\n    • 9x Club\n"),
              ElementsAre("Levy 10 90"));
  EXPECT_THAT(UnitsIn("30 Goblins [140 pts]\n- 30x Spears\n- 2x Fanatics\n"),
              ElementsAre("Goblins 30? 140"));
  EXPECT_THAT(UnitsIn("1 x Liberators (115)\n"), ElementsAre("Liberators 1? 115"));
}

TEST(TextList, MayHaveSeveralUnitsOnALine) {
  EXPECT_THAT(UnitsIn("2 x 20 Skeletons - 320 pts"),
              ElementsAre("Skeletons 20 160", "Skeletons 20 160"));
  EXPECT_THAT(TraitsIn("2 units of 5 Wolves - 80 pts"),
              ElementsAre("role=troops points?", "role=troops points?"));
  EXPECT_THAT(
      UnitsIn("++ Swarm [GF 145pts] ++\n\n2x Grunts [3] Q5+ D5+ | 50pts | Fast\n2x Claws (A2)\n\n"
              "Seer [1] Q3+ D4+ | 45pts | Caster(+1)\n"),
      ElementsAre("Grunts 3 50", "Grunts 3 50", "Seer 1 45"));
}

TEST(TextList, LosesNoUnitToAnotherWayOfWritingIt) {
  for (const char* list :
       {"20 Spearmen - 120 pts\n1 Cannon - 100", "20 Spearmen - 120 pts\n-----\n1 Cannon - 100 pts",
        "1. 20 Spearmen @ 6 pts = 120 pts\n2. 1 Cannon - 100 pts",
        "Spearmen\t20\t120\nCannon\t1\t100\n",
        "|Unit|Models|Points|\n|---|---|---|\n| Spearmen | 20 | 120 |\n| Cannon | 1 | 100 |\n",
        "Spearmen (20#, 120 pts)\n   20 Spearmen, 120 pts\nCannon (1#, 100 pts)\n",
        "20 Spearmen, shields (20 pts), no champion (0 pts) - 120 pts\n1 Cannon - 100 pts"}) {
    EXPECT_THAT(UnitsIn(list), ElementsAre("Spearmen 20 120", "Cannon 1 100")) << list;
    EXPECT_THAT(TraitsIn(list), testing::Each(testing::Not(HasSubstr("champion")))) << list;
  }
  EXPECT_THAT(UnitsIn("Daemon - 650 pts\n\n10 Imps - 120 pts\n5 Hounds - 150 pts"),
              Contains("Daemon 1? 650"));
  EXPECT_EQ(RosterIn("++ Eins [80 pts] ++\n5 Imps [80 pts]\n++ Zwei [90 pts] ++\n5 Hounds [90 pts]")
                .stated_points(),
            170);
}

TEST(TextList, IsRefusedIfItIsNoneOrTooLong) {
  EXPECT_THAT(UnitsIn("See you on Tuesday"), ElementsAre(HasSubstr("no line of it has a unit")));
  EXPECT_THAT(UnitsIn(Repeat("a\n", 5001)), ElementsAre(HasSubstr("at most 5,000 lines")));
  EXPECT_THAT(UnitsIn(Repeat("(", 200'000)), ElementsAre(HasSubstr("at most 128 KiB")));
  EXPECT_THAT(UnitsIn(Repeat("5 Levy [20 pts]\n", 501)), Contains(HasSubstr("at most 500 units")));
}

}  // namespace
}  // namespace muster

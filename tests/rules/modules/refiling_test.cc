// Which old unit each unit of a new roster is, where several have one name.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rules/modules/fixture.h"

namespace muster::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string Spears(int models, const std::string& more = "") {
  return absl::StrCat("name=Spears models=", models, " points=", 10 * models, more);
}

// The first has 1 elite re-roll, and the second 2.
class TwinUnits : public StormCampaign {
 public:
  TwinUnits(int first, int second) : StormCampaign("casualties veterans") {
    Do("empire", Filing({Spears(first), Spears(second)}));
    Do("empire", "elite army=reikland unit=spears rerolls=1");
    Do("empire", "elite army=reikland unit=spears-2 rerolls=2");
  }

  static std::string Filing(const Lines& units) {
    return "roster army=reikland drop_honours=true" + InRows("units", units);
  }

  // Each unit's id and models after filing, or else the reason for the refusal.
  Lines After(const Lines& units) {
    if (const Answer answer = Try("empire", Filing(units)); answer != "OK") return {answer.reason};
    Lines lines;
    for (const std::string& row : Rows("rosters", "empire")) {
      const Lines cells = absl::StrSplit(row, " | ");
      lines.push_back(cells[1] + " " + Cell("rosters", "reikland/" + cells[1], "models", "empire"));
    }
    return lines;
  }

  std::string RerollsOf(const std::string& unit) const {
    return Cell("veterans", "reikland/" + unit, "rerolls", "empire");
  }
};

TEST(Refiling, TellsTwinsApartByTheirSizes) {
  TwinUnits swapped(10, 30);
  EXPECT_THAT(swapped.After({Spears(30), Spears(10)}), ElementsAre("spears-2 30", "spears 10"));
  TwinUnits survivor(10, 30);
  EXPECT_THAT(survivor.After({Spears(30)}), ElementsAre("spears-2 30"));
  EXPECT_EQ(survivor.RerollsOf("spears-2"), "2");
  // The one that was stood down comes back as itself.
  EXPECT_THAT(survivor.After({Spears(10)}), ElementsAre("spears 10"));
  EXPECT_THAT(TwinUnits(10, 30).After({Spears(10), Spears(35)}),
              ElementsAre("spears 10", "spears-2 35"));
  EXPECT_THAT(TwinUnits(10, 30).After({Spears(10), Spears(30), Spears(5)}),
              ElementsAre("spears 10", "spears-2 30", "spears-3 5"));
  EXPECT_THAT(TwinUnits(10, 10).After({Spears(10), Spears(10)}),
              ElementsAre("spears 10", "spears-2 10"));
}

TEST(Refiling, AsksWhereSizesDoNotTell) {
  EXPECT_THAT(TwinUnits(10, 10).After({Spears(10)}), ElementsAre("UNIT_UNCLEAR"));
  EXPECT_THAT(TwinUnits(10, 30).After({Spears(25)}), ElementsAre("UNIT_UNCLEAR"));
  // Perhaps both have been brought back up to strength.
  EXPECT_THAT(TwinUnits(20, 15).After({Spears(30), Spears(20)}), ElementsAre("UNIT_UNCLEAR"));
  EXPECT_THAT(TwinUnits(20, 15).After({Spears(30, " was=spears"), Spears(20)}),
              ElementsAre("spears 30", "spears-2 20"));
}

TEST(Refiling, AsksIfAUnitMayHaveGrownBeenNamedOrBeenNumberedAfresh) {
  for (const Lines& units :
       {Lines{Spears(12), Spears(30), Spears(10)},
        Lines{Spears(10), Spears(5), "name=Guard type=Spears models=32 points=320"},
        Lines{Spears(10), Spears(5), "name=Guard models=30 points=300"},
        Lines{"name=Spears-1 models=30 points=300", "name=Spears-2 models=10 points=100"}}) {
    EXPECT_THAT(TwinUnits(10, 30).After(units), ElementsAre("UNIT_UNCLEAR")) << units.back();
  }
}

TEST(Refiling, TellsTwinsOfOneSizeApartByTheirTraits) {
  TwinUnits army(10, 10);
  army.After({Spears(10, " cavalry=true was=spears"), Spears(10)});
  EXPECT_THAT(army.After({Spears(10), Spears(10, " cavalry=true")}),
              ElementsAre("spears-2 10", "spears 10"));
}

TEST(Refiling, DoesNotAskOfUnitsWithNoHistory) {
  StormCampaign war("casualties veterans");
  war.Do("empire", TwinUnits::Filing({Spears(10), Spears(30)}));
  EXPECT_EQ(war.Try("empire", TwinUnits::Filing({Spears(25)})), "OK");
}

TEST(Refiling, TakesWhatAUnitSaysThatItWas) {
  TwinUnits army(10, 30);
  EXPECT_THAT(army.After({Spears(9, " was=spears"), Spears(9, " was=spears")}),
              ElementsAre("REPEATED_KEY"));
  EXPECT_THAT(army.After({Spears(9, " was=pikes")}), ElementsAre("UNKNOWN_NAME"));
  EXPECT_THAT(army.After({"name=Guard models=30 points=300 was=spears-2", Spears(10, " was=new")}),
              ElementsAre("spears-2 30", "spears-3 10"));
  EXPECT_EQ(army.RerollsOf("spears-2"), "2");
  EXPECT_EQ(army.RerollsOf("spears-3"), "absent");
}

TEST(Refiling, OffersTheChoiceToTheOwnerAlone) {
  TwinUnits army(10, 30);
  const std::string unclear = TwinUnits::Filing({Spears(25)});
  EXPECT_THAT(army.Form("empire", unclear).DebugString(),
              HasSubstr("Spears 2 (30 models, 300 points, 2 elite re-rolls)"));
  EXPECT_THAT(army.Form("chaos", unclear).DebugString(), Not(HasSubstr("re-rolls")));
  EXPECT_THAT(army.Form("empire", TwinUnits::Filing({Spears(10), Spears(30)})).DebugString(),
              Not(HasSubstr("A new unit")));
}

}  // namespace
}  // namespace muster::test

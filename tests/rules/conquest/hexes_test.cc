// The geometry of a hex map.

#include "rules/kit/map/hexes.h"

#include "rules/conquest/fixture.h"

namespace muster::test {
namespace {

TEST(Hexes, EvenColumnsLieHalfAHexLower) {
  const rules::HexMap map(12, 12);
  EXPECT_THAT(map.Neighbours("0306"), ElementsAre("0205", "0206", "0305", "0307", "0405", "0406"));
  EXPECT_THAT(map.Neighbours("0406"), ElementsAre("0306", "0307", "0405", "0407", "0506", "0507"));
  EXPECT_THAT(map.Neighbours("0101"), ElementsAre("0102", "0201"));
  EXPECT_THAT(map.Neighbours("1212"), ElementsAre("1112", "1211"));
  EXPECT_EQ(map.Around("0606", 2).size(), 18);
}

TEST(Hexes, DistanceIsTheLengthOfAShortestPath) {
  const rules::HexMap map(5, 4);
  for (const std::string& from : map.All()) {
    for (const std::string& to : map.All()) {
      EXPECT_EQ(rules::Distance(from, to),
                map.Path(from, to, 9, [](const std::string&) { return true; }).size());
    }
  }
  EXPECT_EQ(rules::Distance("0101", "1201"), 11);
  EXPECT_EQ(rules::Distance("0101", "1212"), 17);
}

TEST(Hexes, APathGoesRoundWhatIsImpassableIfItHasTheRange) {
  const rules::HexMap map(12, 12);
  const auto dry = [](const std::string& hex) { return hex != "0102"; };
  EXPECT_THAT(map.Path("0101", "0103", 2, dry), IsEmpty());
  EXPECT_THAT(map.Path("0101", "0103", 3, dry), ElementsAre("0201", "0202", "0103"));
}

TEST(Hexes, AreNamedColumnThenRow) {
  const rules::HexMap map(12, 8);
  EXPECT_EQ(map.Match("1208").value_or(""), "1208");
  EXPECT_EQ(map.Match("306").value_or(""), "0306");
  for (const char* typed : {"0812", "1301", "0001", "0100", "", "36", "03060", "-306", "abcd"}) {
    EXPECT_FALSE(map.Match(typed).ok()) << typed;
  }
}

}  // namespace
}  // namespace muster::test

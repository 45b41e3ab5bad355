// How `muster map` draws hexes.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using ::testing::Each;
using ::testing::Le;
using ::testing::SizeIs;

class HexMap : public Club {
 protected:
  void Create(const std::vector<std::string>& seats, const std::string& conquest) {
    std::string toml = "system = 'conquest'\nmodules = ['reserves']\nseats = [";
    for (const std::string& seat : seats) {
      absl::StrAppend(&toml, "{ id = '", seat, "', name = '", seat, "' },");
    }
    Overwrite(folder_ / "map.toml", absl::StrCat(toml, "]\n[conquest]\n", conquest, "\n"));
    organiser_.Run("muster new Map --file map.toml");
  }
};

TEST_F(HexMap, ShowsTerrainOwnersArmiesAndOnlyASeatsOwnOrders) {
  Create({"north", "south"}, R"(columns = 4
rows = 2
countries = [{ id = "north", home = "0101" }, { id = "south", home = "0402" }]
hexes = [{ id = "0201", terrain = "mountains", owner = "north" }, { id = "0302", terrain = "lake" }])");
  Invite(ada_, "north");
  Invite(ben_, "south");
  ada_.Run("muster do begin-turn && muster do move army=north-army to=0102");

  EXPECT_EQ("\n" + ada_.Run("muster map"), R"(
  ____
 /0101\
/ city \____  0301
\ [N]  /0201\
 \_N__/ mtns \____  0401
 /0102\      /0302\
/      \_N__/~lake~\____
\  →N  /    \      /0402\
 \____/ 0202 \____/ city \
                  \ [S]  /
                   \_S__/

N north   S south
_N_ owner   [N] army   [3] three sides' armies   ⚔ battle   →N sealed order
mtns = mountains

0101  [N]  north-army
0102  →N   north-army (From 0101)
0402  [S]  south-army
)");
  EXPECT_THAT(ben_.Run("muster map"), AllOf(Not(HasSubstr("/0102")), Not(HasSubstr("From"))));
}

TEST_F(HexMap, TellsEightOwnersApartWithinEightyColumns) {
  Create({"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"},
         "");
  const std::string map = organiser_.Run("muster map");
  EXPECT_EQ(organiser_.Run("muster map | sed -nE '/.{81}/p'"), "");
  EXPECT_THAT(map, AllOf(HasSubstr("0101"), HasSubstr("1212")));
  for (const char* owner : {"_No_", "_Ne_", "_E__", "_Se_", "_So_", "_Sw_", "_W__", "_Nw_"}) {
    EXPECT_THAT(map, HasSubstr(absl::StrCat("\\", owner, "/")));
  }
}

TEST_F(HexMap, CountsTheSidesOfABattleWhoseLettersDoNotFit) {
  Create({"a", "b", "c", "d"}, R"(hexes = [{ id = "0101", terrain = "plains" }]
armies = [
  { name = "Host", seat = "a", at = "0101", points = 500 },
  { name = "Host", seat = "b", at = "0101", points = 500 },
  { name = "Host", seat = "c", at = "0101", points = 500 },
  { name = "Host", seat = "d", at = "0101", points = 500 },
])");
  organiser_.Run("muster do begin-turn && muster do close-phase");
  EXPECT_THAT(organiser_.Run("muster map"),
              AllOf(HasSubstr("\\ ⚔[4] /"), HasSubstr("0101  [D]  d-host (In battle)")));
}

TEST_F(HexMap, DrawsWhatIsExploredOfALargeMapInPiecesThatFit) {
  std::string road;
  for (int column = 10; column < 50; ++column) {
    absl::StrAppend(&road, "{ id = '", column, "50', terrain = 'woods' },");
  }
  Create({"north", "south"}, absl::StrCat("columns = 99\nrows = 99\nhexes = [", road,
                                          "]\ncountries = [{ id = 'north', home = '0101' }, "
                                          "{ id = 'south', home = '9999' }]"));
  const std::string map = organiser_.Run("muster map");
  EXPECT_THAT(LinesOf(map), AllOf(SizeIs(Le(80)), Each(SizeIs(Le(100)))));
  EXPECT_THAT(map, AllOf(HasSubstr("/0101\\"), HasSubstr("/9999\\"), HasSubstr("0102"),
                         Not(HasSubstr("0103")), HasSubstr("The rest of the map is unexplored.")));
  for (int column = 10; column < 50; ++column) {
    EXPECT_THAT(map, HasSubstr(absl::StrCat("/", column, "50\\")));
  }
}

}  // namespace
}  // namespace muster::e2e

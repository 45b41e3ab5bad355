// The grand march through the real programs: a whole year, the map, and the demo.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using ::testing::ContainsRegex;

// Each seat's 2D6 for the order of movement, with no ties.
constexpr char kMarchingOrder[] = "6,6,5,5,4,4,3,3";

class GrandMarch : public Club {
 protected:
  void SetUp() override {
    ASSERT_NO_FATAL_FAILURE(Club::SetUp());
    organiser_.Run("muster new Year --preset grand-march");
    for (const char* seat : {"albrand", "wildwood", "skullcrag", "rotwarren"}) {
      Invite(Someone(seat), seat);
    }
  }

  std::string Do(const std::string& who, const std::string& line) {
    return Someone(who).Run("muster do " + line);
  }
  std::string Table(const std::string& name) {
    return albrand_.Run("muster table --format csv " + name);
  }

  // A roll of 8 gives good weather in any season, after good weather.
  std::string Begin(const std::string& weather = "4,4") {
    ++turn_;
    return Do("organiser", "begin-turn --dice " + weather);
  }

  // The referee speaks for the last to be ready, so as to type the dice.
  std::string OpenPlans(const std::string& more_dice = "") {
    for (const char* seat : {"albrand", "wildwood", "skullcrag"}) Do(seat, "ready");
    return Do("organiser", absl::StrCat("ready --as rotwarren --dice ", kMarchingOrder, more_dice));
  }

  // Everyone rests until this turn has ended.
  std::string RestThrough(int last) {
    std::string sheet;
    for (; turn_ < last; ++turn_) sheet += "begin-turn --dice 4,4\nclose-phase\n";
    Overwrite(folder_ / "rest.txt", sheet);
    return Do("organiser", "--file rest.txt");
  }

  // Four hexes of road at ½ each, one clear hex, and one across a stream: 5 MP.
  void ForceAMarch() {
    Begin();
    Do("albrand",
       "roster army=albrand-vanguard units.0.name=Captain units.0.models=1 units.0.points=100 "
       "units.0.role=character units.0.rank=hero units.0.leadership=8 "
       "units.1.name=Halberdiers units.1.models=18 units.1.points=900");
    EXPECT_THAT(Do("albrand", "plan army=albrand-vanguard to=0705 forced=1"),
                HasSubstr("for 5 MP, and arrives this turn for 1 EP"));
    Do("albrand", "plan army=albrand-outriders to=0604");
    Do("wildwood", "plan army=wildwood-vanguard to=0903");
    Do("skullcrag", "plan army=skullcrag-vanguard to=0708");
    Do("rotwarren", "plan army=rotwarren-vanguard to=1106");
    OpenPlans();
    EXPECT_THAT(Table("condition"), HasSubstr("albrand-vanguard,men,hero,8,4,1,"));
    EXPECT_THAT(Table("sites"),
                AllOf(HasSubstr("0708,city,skullcrag"), HasSubstr("1106,castle,rotwarren")));
  }

  // Ld 9, +2 for Wood Elves in forest, +1 for the road, +3 for 4 MP of preparation.
  void WalkIntoAnAmbush() {
    Begin();
    Do("wildwood", "plan army=wildwood-vanguard then=ambush");
    Do("albrand", "plan army=albrand-vanguard to=0903");
    EXPECT_THAT(albrand_.Run("muster log --json; muster status --json"),
                Not(HasSubstr("prepare an ambush")));
    OpenPlans(",5,6");
    EXPECT_THAT(Table("sheets"),
                AllOf(HasSubstr("Ambush, laid by Wildwood"), HasSubstr("+2 for forest"),
                      HasSubstr("+1 for road"), HasSubstr("+3 for preparation"),
                      HasSubstr("Rolled 11 against 15: the ambush is sprung"),
                      HasSubstr("1 EP: WS and BS -1")));

    // Of three fallen, two are eliminated, and their replacements take 3 turns and 18.
    Do("wildwood", "report battle=0903 winner=wildwood");
    Do("organiser",
       "confirm battle=0903 --as albrand fallen.0.unit=halberdiers fallen.0.models=3 "
       "--dice 3,4,6,1,1,1,6,6,6");
    EXPECT_EQ(albrand_.Balance("army:albrand-vanguard"), 1000 - 2 * 50);
    Do("albrand", "withdraw army=albrand-vanguard to=0803");
    Do("albrand", "ready");
    Do("wildwood", "remain");
    EXPECT_THAT(Do("wildwood", "ready"), HasSubstr("Turn 2 ends."));
  }

  // The road home takes 3 MP, which leaves 1 for rest.
  void GoHomeForReplacements() {
    Begin();
    Do("albrand", "plan army=albrand-vanguard to=Grauholm");
    OpenPlans();
    EXPECT_THAT(Table("condition"), HasSubstr("albrand-vanguard,men,hero,8,4,0,"));
    RejoinOn(2 + 3, 950);
    RejoinOn(2 + 18, 1000);
  }

  void RejoinOn(int turn, int points) {
    const std::string rejoin = "rejoin army=albrand-vanguard unit=halberdiers";
    if (turn_ < turn - 2) RestThrough(turn - 2);
    Begin();
    ExpectFailure(albrand_, "muster do " + rejoin, 1, HasSubstr("no Halberdiers are ready"));
    OpenPlans();
    Begin();
    Do("albrand", rejoin);
    OpenPlans();
    EXPECT_EQ(albrand_.Balance("army:albrand-vanguard"), points);
  }

  // Winter is turns 21 to 26, and takes 4 from the roll. Snow takes 2 more, and heavy snow 3.
  void CrossTheIce() {
    EXPECT_THAT(Begin("1,1"), HasSubstr("Turn 21 begins. Weather: snow"));
    EXPECT_THAT(Table("condition"), AllOf(HasSubstr("albrand-host,men,general,9,2,"),
                                          HasSubstr("albrand-outriders,men,champion,7,4,")));
    EXPECT_THAT(albrand_.Run("muster map"), AllOf(HasSubstr("** ice"), Not(HasSubstr("≈"))));
    EXPECT_THAT(Do("albrand", "plan army=albrand-outriders to=0705"),
                HasSubstr("goes by 0705 for 1 MP"));
    OpenPlans();
    EXPECT_THAT(Table("armies"), HasSubstr("albrand-outriders,albrand,0705,corps,fit"));

    // Supply now reaches only 2 MP.
    EXPECT_THAT(Begin("1,1"), HasSubstr("Weather: heavy snow"));
    EXPECT_THAT(Table("condition"), HasSubstr("albrand-outriders,men,champion,7,1,"));
    OpenPlans();
    EXPECT_THAT(Table("armies"), HasSubstr("albrand-outriders,albrand,0705,corps,out-of-supply"));

    EXPECT_THAT(Begin("6,6"), HasSubstr("Weather: good"));
    EXPECT_THAT(albrand_.Run("muster map"), HasSubstr("≈≈ river"));
    OpenPlans();
  }

  const Person albrand_ = Someone("albrand");
  int turn_ = 0;
};

TEST_F(GrandMarch, FourRealmsPlayAYearAndTheBooksAgree) {
  ForceAMarch();
  WalkIntoAnAmbush();
  GoHomeForReplacements();
  CrossTheIce();
  EXPECT_THAT(RestThrough(26), HasSubstr("Turn 26 ends."));
  EXPECT_THAT(Table("standings"), HasSubstr("albrand,men,0202,,1,3500,"));
  organiser_.Run("muster audit");
}

TEST_F(GrandMarch, APlanShowsItsPathAndCostBeforeItIsSealed) {
  Begin();
  const std::string way = "0303 → 0403 → 0503 → 0603 → 0703 → 0704 → 0705: 5 MP, 1 EP";
  const int64_t head = albrand_.Head();
  EXPECT_THAT(Do("albrand", "plan army=albrand-vanguard --help"),
              ContainsRegex("0603 +Northbridge .0603., 1½ MP, 0 EP, by 0403 0503\n"));
  EXPECT_THAT(Do("albrand", "plan army=albrand-vanguard to=0705 --help"), HasSubstr(way));
  EXPECT_THAT(Do("albrand", "plan army=albrand-vanguard to=0705 --dry-run"),
              HasSubstr("reaches 0704 this turn for 0 EP; forcing 1 MP would finish it"));
  EXPECT_EQ(albrand_.Head(), head);

  const Outcome asked =
      albrand_.Converse("muster do plan", {"albrand-vanguard", "0705", "1", "", "", "n"});
  EXPECT_THAT(asked.out, HasSubstr(way));
  EXPECT_THAT(albrand_.Run("muster map"),
              HasSubstr("albrand-vanguard  0303 0403 0503 0603 0703 0704 0705 (1 EP)"));
  EXPECT_THAT(Someone("wildwood").Run("muster map"), Not(HasSubstr("Sealed plans")));
  EXPECT_EQ(albrand_.Run("muster map | LC_ALL=C.UTF-8 sed -nE '/.{81}/p'"), "");
}

using MarchMap = Club;

TEST_F(MarchMap, DrawsRoadsAndWaterOnTheSidesOfHexes) {
  Overwrite(folder_ / "vale.toml", R"(
system = "march"
seats = [{ id = "north", name = "North" }, { id = "south", name = "South" }]
[march]
columns = 3
rows = 2
realms = [{ id = "north", race = "men", home = "0101" }, { id = "south", race = "men", home = "0302" }]
formations = [{ seat = "north", name = "Host", at = "0201", points = 500, leader = "hero" }]
hexes = [{ id = "0101", name = "Keep" }, { id = "0102", terrain = "forest" }]
sides = [
  { from = "0101", to = "0201", road = true },
  { from = "0201", to = "0301", water = "river" },
  { from = "0201", to = "0302", water = "river", road = true },
  { from = "0201", to = "0202", water = "stream" },
])");
  organiser_.Run("muster new Vale --file vale.toml");
  EXPECT_THAT("\n" + organiser_.Run("muster map"),
              AllOf(StartsWith(R"(
  ____        ____
 /0101\      /0301\
/CASTLE\____/  ·   \
\      =0201≈      /
 \_N__=  ·   ≈____/
 /0102\ [N]  #0302\
/forest\~~~~#CASTLE\
\      /0202\      /
 \____/  ·   \_S__/
      \      /
       \____/
)"),
                    HasSubstr("~~ stream   ≈≈ river   == road   ## bridge\n"),
                    HasSubstr("Keep (0101): castle (clear), held by North\n"),
                    HasSubstr("Supply lines\nnorth-host  0201 0101\n")));
}

using MarchDemo = Club;

TEST_F(MarchDemo, TypesEveryDieAndLeavesAnAmbushToFight) {
  organiser_.Run(absl::StrCat("MUSTER_SERVER=", address_, " MUSTER_TOKEN=", OwnerToken(),
                              " '" MUSTER_SOURCE_DIR "/tools/demo' march"));
  organiser_.Run("muster use demo-march && muster audit");
  EXPECT_THAT(organiser_.Run("muster log --json"), Not(HasSubstr(R"("source":"server")")));
  EXPECT_THAT(organiser_.Run("muster table sheets"), HasSubstr("Ambush, laid by Wildwood"));
}

}  // namespace
}  // namespace muster::e2e

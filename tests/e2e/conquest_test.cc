// Hex conquest through the real programs: a whole season, and the demo.
#include <map>

#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"
#include "support/hledger.h"

namespace muster::e2e {
namespace {

constexpr char kEightCountries[] = R"(
system = "conquest"
modules = ["reserves"]
seats = [
  { id = "avar", name = "Avar" },   { id = "brand", name = "Brand" },
  { id = "corve", name = "Corve" }, { id = "dunmar", name = "Dunmar" },
  { id = "essen", name = "Essen" }, { id = "farrow", name = "Farrow" },
  { id = "galt", name = "Galt" },   { id = "holm", name = "Holm" },
]

[conquest]
turn_limit = 12
countries = [
  { id = "avar", home = "0503" },  { id = "brand", home = "0803" },
  { id = "corve", home = "1005" }, { id = "dunmar", home = "1008" },
  { id = "essen", home = "0810" }, { id = "farrow", home = "0510" },
  { id = "galt", home = "0308" },  { id = "holm", home = "0305" },
]
)";

class EightCountries : public Club {
 protected:
  void SetUp() override {
    ASSERT_NO_FATAL_FAILURE(Club::SetUp());
    Overwrite(folder_ / "marches.toml", kEightCountries);
    organiser_.Run("muster new Marches --file marches.toml");
    for (const std::string& seat : playing_) Invite(Someone(seat), seat);
  }

  std::string Do(const std::string& who, const std::string& line) {
    return Someone(who).Run("muster do " + line);
  }
  void March(const std::string& seat, const std::string& to) {
    Do(seat, absl::StrCat("move army=", seat, "-army to=", to));
  }
  void Begin() { Do("organiser", "begin-turn"); }

  // Everyone says ready. Any dice are the referee's, who then speaks for the last.
  std::string OpenOrders(const std::string& dice = "") {
    for (const std::string& seat : playing_) {
      if (seat != playing_.back()) last_ready_[seat] = EntryIn(Do(seat, "ready"));
    }
    if (dice.empty()) return Do(playing_.back(), "ready");
    std::string opened =
        Do("organiser", absl::StrCat("ready --as ", playing_.back(), " --dice ", dice));
    Someone(playing_.back()).Run("muster status");
    return opened;
  }

  std::string Table(const std::string& name) {
    return Someone("avar").Run("muster table --format csv " + name);
  }

  void ExploreAndMakeAPact() {
    Begin();
    Do("corve", "propose-treaty name=Peace turns=6 penalty=600 partners.0.seat=dunmar");
    Do("dunmar", "accept-treaty treaty=peace");
    for (const auto& [seat, to] : std::map<std::string, std::string>{{"avar", "0603"},
                                                                     {"brand", "0704"},
                                                                     {"corve", "1006"},
                                                                     {"dunmar", "1007"},
                                                                     {"essen", "0710"},
                                                                     {"farrow", "0610"},
                                                                     {"galt", "0307"},
                                                                     {"holm", "0404"}}) {
      March(seat, to);
    }
    EXPECT_THAT(Someone("avar").Run("muster log --json; muster table orders"),
                AllOf(HasSubstr("0603"), Not(HasSubstr("to=0704")), Not(HasSubstr("\"0704\""))));
    // By hex: plains, farmland, hills, mountains, woods, swamp, a mine of 100, and desert.
    OpenOrders("10,18,25,40,70,52,87,50,58");
  }

  void FightThreeWays() {
    Begin();
    for (const char* seat : {"avar", "brand", "holm"}) March(seat, "0604");
    OpenOrders("20");
    EXPECT_THAT(Someone("galt").Run("muster map"), HasSubstr("⚔[ABH]"));
    Do("avar",
       "report battle=0604 winner=avar major.0.side=holm losses.0.army=avar-army "
       "losses.0.points=400 losses.1.army=brand-army losses.1.points=900 "
       "losses.2.army=holm-army losses.2.points=1200");
    Do("brand", "confirm battle=0604");
    Do("holm", "confirm battle=0604");
    Do("holm", "retreat army=holm-army to=0504");
    Do("avar", "hold");
    EXPECT_THAT(Table("armies"), AllOf(HasSubstr("brand-army,brand,0704,fit,2100"),
                                       HasSubstr("holm-army,holm,0404,fit,1800")));
  }

  // It takes two turns, since the battle is carried over.
  void BreakThePact() {
    Begin();
    EXPECT_THAT(Do("dunmar", "move army=dunmar-army to=1006"), HasSubstr("breaks Peace"));
    EXPECT_THAT(OpenOrders(), HasSubstr("Dunmar breaks Peace and pays Corve 600 points."));
    Do("organiser", "carry-over battle=1006");
    Begin();
    ExpectFailure(Someone("dunmar"), "muster do move army=dunmar-army to=1007", 1,
                  HasSubstr("locked in the battle"));
    OpenOrders();
    Do("dunmar",
       "report battle=1006 winner=corve losses.0.army=corve-army losses.0.points=300 "
       "losses.1.army=dunmar-army losses.1.points=800");
    Do("corve", "confirm battle=1006");
    Do("corve", "hold");
  }

  // Galt misses one turn, and leaves in the next.
  void DropOut() {
    std::erase(playing_, "galt");
    Begin();
    EXPECT_THAT(OpenOrders(), HasSubstr("Waiting on: Galt"));
    EXPECT_THAT(Do("organiser", "close-phase"), HasSubstr("without waiting for Galt"));
    Begin();
    Do("organiser", "leave country=galt");
    EXPECT_THAT(OpenOrders(), HasSubstr("Turn 8 ends."));
  }

  std::vector<std::string> playing_ = {"avar",  "brand",  "corve", "dunmar",
                                       "essen", "farrow", "galt",  "holm"};
  std::map<std::string, int64_t> last_ready_;  // The entry of each seat.
};

TEST_F(EightCountries, PlayTwelveTurnsAndTheBooksAgree) {
  ExploreAndMakeAPact();

  Begin();
  March("holm", "0504");
  Do("essen", "raise name=Guard at=0810 points=500");
  OpenOrders("5");
  const int64_t slip = last_ready_.at("essen");

  FightThreeWays();

  Begin();
  Do("brand", "resupply army=brand-army points=900");
  Do("holm", "resupply army=holm-army points=1200");
  OpenOrders();

  BreakThePact();
  DropOut();

  Begin();
  organiser_.Run(absl::StrCat("muster amend ", slip, " points=1500 --reason 'A slip' --yes"));
  OpenOrders();

  Begin();
  March("farrow", "0609");
  OpenOrders("93,1");

  Begin();
  Do("farrow", "take-gift army=farrow-army points=200");
  OpenOrders();

  Begin();
  EXPECT_THAT(OpenOrders(), HasSubstr("Farrow wins the campaign, with the highest income: 220"));
  EXPECT_THAT(Table("treaties"), HasSubstr("peace,corve dunmar,non-aggression,6,1,6,600,broken"));
  EXPECT_THAT(Table("battles"), AllOf(HasSubstr("avar brand holm,1,settled,avar,played"),
                                      HasSubstr("corve dunmar,1,settled,corve,played")));

  // The opening reserve, and twelve turns of a home.
  constexpr int kBase = 6000 + 12 * 100;
  std::vector<std::string> expected = {R"("account","balance")"};
  for (const auto& [account, points] :
       std::map<std::string, int>{{"reserve:avar", kBase + 11 * 35 + 9 * 50},
                                  {"reserve:brand", kBase + 11 * 40 - 900},
                                  {"reserve:corve", kBase + 10 * 100 + 600},
                                  {"reserve:dunmar", kBase + 11 * 10 - 600},
                                  {"reserve:essen", kBase + 11 * 15 - 1500},
                                  {"reserve:farrow", kBase + 11 * 20 + 2 * 100},
                                  {"reserve:holm", kBase + 11 * 50 + 10 * 25 - 1200},
                                  {"army:avar-army", 2600},
                                  {"army:brand-army", 3000},
                                  {"army:corve-army", 2700},
                                  {"army:dunmar-army", 2200},
                                  {"army:essen-army", 3000},
                                  {"army:essen-guard", 1500},
                                  {"army:farrow-army", 3200},
                                  {"army:holm-army", 3000}}) {
    EXPECT_EQ(Someone("holm").Balance(account), points) << account;
    expected.push_back(absl::StrCat("\"", account, "\",\"", points, " pts\""));
  }
  organiser_.Run("muster audit");
  const auto report = Hledger(Someone("holm").Run("muster export --format hledger"),
                              "balance --no-total --output-format csv ^army: ^reserve:");
  ASSERT_TRUE(report.has_value());
  EXPECT_THAT(LinesOf(*report), ::testing::UnorderedElementsAreArray(expected));
}

using ConquestDemo = Club;

TEST_F(ConquestDemo, TypesEveryDieAndLeavesBattlesToFight) {
  organiser_.Run(absl::StrCat("MUSTER_SERVER=", address_, " MUSTER_TOKEN=", OwnerToken(),
                              " '" MUSTER_SOURCE_DIR "/tools/demo' conquest"));
  organiser_.Run("muster use demo-conquest && muster audit");
  EXPECT_THAT(organiser_.Run("muster log --json"), Not(HasSubstr(R"("source":"server")")));
  EXPECT_EQ(organiser_.Run("muster table battles --format csv | grep -c ,to-play,"), "2\n");
}

}  // namespace
}  // namespace muster::e2e

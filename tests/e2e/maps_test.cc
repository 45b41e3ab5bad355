// A club's own map and countries, brought to a new campaign.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class Maps : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("");  // So that a refusal can be seen to change nothing.
    std::filesystem::copy(MUSTER_SOURCE_DIR "/tests/fixtures/lists", folder_ / "");
  }

  std::string Hexes() { return organiser_.Run("muster template hexes"); }

  static std::string Conquest(const std::string& options) {
    return "muster new Realm --preset hex-conquest " + options;
  }
};

TEST_F(Maps, OfTextMapperAreMatchedToEachSystemsTerrains) {
  EXPECT_THAT(organiser_.Run(Conquest("--table text-mapper.txt")),
              AllOf(HasSubstr("it reads \"forest\" as woods"), HasSubstr("4 rows of hexes")));
  EXPECT_EQ(Hexes(),
            "id,terrain,ground,mine,owner\n0101,woods,,0,\n0102,hills,,0,\n0201,swamp,,0,\n"
            "0202,mountains,,0,\n");
  organiser_.Run("muster new Open --preset open --table text-mapper.txt");
  EXPECT_THAT(Hexes(), HasSubstr("\n0102,hills,,Old Barrow\n"));

  Overwrite(folder_ / "march.txt", "0404 dark-green fir-hills keep \"Greywatch\"\n0405 city\n");
  organiser_.Run("muster new March --preset grand-march --table march.txt");
  EXPECT_EQ(Hexes(), "id,terrain,site,name,owner\n0404,hill,castle,Greywatch,\n0405,,city,,\n");
  ExpectFailure(organiser_, "muster new Storm --preset storm-of-chaos --table march.txt", 1,
                HasSubstr("these rules have no hexes"));
}

TEST_F(Maps, OfTextMapperAskAboutAWordThatMatchesNothing) {
  Overwrite(folder_ / "map.txt",
            "# Our map\n0000 hill town\n0001 tar-pit\n0002 mountain cave\n0000-0002 road\n"
            "include gnomeyland.txt\n");
  ExpectFailure(organiser_, Conquest("--table map.txt"), 1,
                AllOf(HasSubstr("map.txt line 3: the campaign has no terrain like \"tar-pit\""),
                      HasSubstr("--terrain \"tar-pit=ANSWER\""), HasSubstr("leaves out \"cave\""),
                      HasSubstr("1 path"), HasSubstr("moved 2 right and 1 down")));
  ExpectFailure(organiser_, Conquest("--table map.txt --terrain tar-pit=swmap"), 1,
                HasSubstr("try swamp"));
  ExpectFailure(organiser_,
                Conquest("--table map.txt --terrain tar-pit=swamp --terrain caev=hills"), 2,
                HasSubstr("\"caev\""));
  organiser_.Converse(Conquest("--table map.txt --terrain cave=ancient-mine"), {"swamp"});
  EXPECT_THAT(Hexes(), HasSubstr("\n0201,town,hills,0,\n0202,swamp,,0,\n0203,ancient-mine,,0,\n"));
}

TEST_F(Maps, OfTextMapperThatAreTooLargeOrMistypedAreRefused) {
  Overwrite(folder_ / "long.txt", "0101 hill\n" + std::string(30'001, '\n') + "0102 hill");
  ExpectFailure(organiser_, Conquest("--table long.txt"), 1, HasSubstr("at most 30,000 lines"));
  Overwrite(folder_ / "slip.txt", "0101 hill\n102 hill\n100.05 hill\n");
  ExpectFailure(organiser_, Conquest("--table slip.txt"), 1,
                AllOf(HasSubstr("line 2: \"102 hill\" is neither"),
                      HasSubstr("line 3: a map is at most 99")));
}

TEST_F(Maps, TakeCountriesAsSeatsAndTheirCitiesAsHomesAndGrowToFit) {
  Overwrite(folder_ / "countries.csv", "Country,Opening reserve\nAvalon,1200\nLyonesse,900\n");
  Overwrite(folder_ / "hexes.csv",
            "Hex,Type,Controller\n0203,City,Avalon\n1514,city,Lyonesse\n0909,city,Lyonesse\n");
  const std::string create = Conquest("--table countries.csv --table hexes.csv");
  ExpectFailure(organiser_, create, 1, HasSubstr("Lyonesse has no home, and more than one city"));
  ExpectFailure(organiser_, create + " --home lyonesse=0203", 1, HasSubstr("cannot be the home"));
  EXPECT_THAT(organiser_.Run(create + " --home lyonesse=909"),
              AllOf(HasSubstr("the seats are now Avalon and Lyonesse"),
                    HasSubstr("the map grows to 15 by 14"), HasSubstr("0203 for Avalon"),
                    HasSubstr("Lyonesse has its home at 0909")));
  // A city pays 75, and its plains 25.
  EXPECT_EQ(organiser_.Run("muster table hexes --format csv | cut -d, -f1,3,4 | tail -n +2"),
            "0203,avalon,100\n0909,lyonesse,100\n1514,lyonesse,100\n");
  EXPECT_EQ(organiser_.Balance("reserve:avalon"), 1200);
}

TEST_F(Maps, InASettingsFileTakeAnOwnedCityAsTheHomeToo) {
  Overwrite(folder_ / "a.toml",
            "system = 'conquest'\n[conquest]\nhexes = [{ id = '0505', terrain = 'city', owner = "
            "'north' }]\n");
  EXPECT_THAT(organiser_.Run("muster new A --file a.toml"),
              HasSubstr("North has its home at 0505"));
  EXPECT_THAT(organiser_.Run("muster new B --file a.toml --set conquest.owned_city_is_home=false"),
              Not(HasSubstr("home at 0505")));
}

TEST_F(Maps, HaveJustTheSeatsOfTheirSheetWhateverItIsCalled) {
  Overwrite(folder_ / "a.csv", "Country,Home\nNorth,0202\nSouth,0909\n");
  EXPECT_THAT(organiser_.Run(Conquest("--dry-run --table a.csv")),
              HasSubstr("the seats are now the North and the South"));
  Overwrite(folder_ / "players.csv", "Country,Opening reserve\nAvalon,1200\nLyonesse,900\n");
  organiser_.Run(Conquest("--table players.csv"));
  EXPECT_EQ(organiser_.Balance("reserve:lyonesse"), 900);
}

TEST_F(Maps, OfTextMapperPutSettlementsOverTerrainAndTerrainOverColours) {
  Overwrite(folder_ / "map.txt",
            "0101 town hill\n0102 forest light-green\n0103 \"Barrow\" 20 hill\n");
  organiser_.Run(Conquest("--table map.txt"));
  EXPECT_THAT(Hexes(), HasSubstr("\n0101,town,hills,0,\n0102,woods,,0,\n0103,hills,,0,\n"));
}

TEST_F(Maps, OfTerritoriesAloneTakeTheOldArmiesThatFit) {
  EXPECT_THAT(organiser_.Run("muster new Isles --preset storm-of-chaos --table territories.csv"),
              AllOf(HasSubstr("routes are left out"), HasSubstr("at Northgate"),
                    HasSubstr("at Southmere")));
  EXPECT_EQ(organiser_.Run("muster table armies --format csv | cut -d, -f2,3 | tail -n +2 | sort"),
            "chaos,northgate\nempire,southmere\n");
}

TEST_F(Maps, KeepTheSeatsIfACountryIsOnlyMisspelt) {
  Overwrite(folder_ / "countries.csv", "Country,Home\nNorth,0202\nSuoth,0909\n");
  ExpectFailure(organiser_, Conquest("--table countries.csv"), 1, HasSubstr("try south"));
}

TEST_F(Maps, OfTerritoriesMayBeHeadedTypeAndController) {
  Overwrite(folder_ / "routes.csv", "Von,Nach,Difficulty\nNorthgate,Southmere,3\n");
  Overwrite(folder_ / "armies.csv",
            "Army,Controller,At\nHost,chaos,Northgate\nWatch,empire,Southmere\n");
  const std::string create =
      "muster new Isles --preset storm-of-chaos --table territories.csv --table routes.csv --table "
      "armies.csv";
  ExpectFailure(organiser_, create, 1, HasSubstr("--column \"Von=ANSWER\""));
  organiser_.Run(create + " --column Von=from --column routes.csv:Nach=to");
  EXPECT_THAT(organiser_.Run("muster template territories"),
              AllOf(::testing::ContainsRegex("\nnorthgate,Northgate,castle,[^\n]*,chaos"),
                    ::testing::ContainsRegex("\nsouthmere,Southmere,settlement,[^\n]*,empire")));
}

TEST_F(Maps, ATurnSheetsColumnsCanBeNamedAndItsBooksSavedForExcel) {
  organiser_.Run("muster new War --preset storm-of-chaos --with reserves");
  Overwrite(folder_ / "turn.csv", "Befehl,Augen\nbegin-turn,3 4 1 1 6 1\n");
  EXPECT_THAT(organiser_.Run("muster do --file turn.csv --column Befehl=verb --column Augen=dice"),
              HasSubstr("Turn 1"));
  const std::string piped = organiser_.Run("muster export --format csv");
  EXPECT_EQ(organiser_.Run("muster export --format csv -o books.csv && cat books.csv"),
            "\uFEFF" + piped);
  EXPECT_FALSE(piped.starts_with("\uFEFF"));
}

}  // namespace
}  // namespace muster::e2e

// Rosters, spreadsheets and turn sheets, as people really save them.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using ::testing::ElementsAre;

class Rosters : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with casualties");
    std::filesystem::copy(MUSTER_SOURCE_DIR "/tests/fixtures", folder_ / "");
  }
};

TEST_F(Rosters, ArePreviewedCorrectedAndFiledInSecret) {
  const int64_t head = ben_.Head();
  for (const char* kind : {"ros", "rosz", "json"}) {
    EXPECT_THAT(
        ben_.Run(absl::StrCat("muster roster import reikland border-watch.", kind)),
        AllOf(HasSubstr("2\tPikemen\t31\t95\t\n"), HasSubstr("4\tBallistae\t8\t110\tit lists 6"),
              HasSubstr("6 units, 72 models, 800 points.\nNothing has changed")));
  }
  EXPECT_EQ(ben_.Head(), head);

  ben_.Run(
      "muster roster import 'The Army of Reikland' border-watch.rosz --models ballistae=2 --yes");
  const std::string filed = ben_.Run("muster roster show reikland --format csv | tee filed.csv");
  EXPECT_THAT(
      filed, AllOf(HasSubstr(",general,2,"), HasSubstr(",Warding Stone,25,"),
                   HasSubstr("war-machine"), ::testing::ContainsRegex("ballistae,[a-z,-]*,2,110")));
  ExpectFailure(ada_, "muster roster show reikland", 1, HasSubstr("no roster that you may see"));
  ExpectFailure(ada_, "muster roster import reikland filed.csv --yes", 4,
                HasSubstr("another seat"));

  ben_.Run("muster roster import reikland filed.csv --yes");
  EXPECT_EQ(ben_.Run("muster roster show reikland --format csv"), filed);
}

TEST_F(Rosters, AtATerminalEachDoubtIsAQuestion) {
  const Outcome talk =
      ben_.Converse("muster roster import reikland border-watch.ros", {"two", "2", "", "y"});
  EXPECT_THAT(talk.out,
              AllOf(HasSubstr("Models in Ballistae [8]>"), HasSubstr("Models in War Wagons [2]>")));
  EXPECT_THAT(ben_.Run("muster roster show reikland"),
              AllOf(HasSubstr("\t2\t110"), HasSubstr("\t2\t180")));
}

TEST_F(Rosters, ComeAsTextOnStandardInputAndAnyFieldCanBeCorrected) {
  Overwrite(folder_ / "list.txt",
            "Characters\nCaptain [120 pts]\n- Artefact: Lantern (20)\n- Artefact: Horn (10)\nCore\n"
            "Riders [100 pts]\n10 Levy [50 pts]\nTotal: 310 pts\n");
  const std::string import = "muster roster import reikland - < list.txt ";
  EXPECT_THAT(ben_.Run(import), AllOf(HasSubstr("2\tRiders\t1\t100\tthe list does not say"),
                                      HasSubstr("items.1 (Horn, points 10)"),
                                      HasSubstr("The file's own total is 310 points.")));
  EXPECT_THAT(ben_.Run(import + "--without 1"), HasSubstr("\n3\tLevy\t"));
  ExpectFailure(ben_, import + "--set 1.colour=red", 2, HasSubstr("1.colour=red"));
  ExpectFailure(ben_, import + "--set 1.wounds=99 --yes", 1, HasSubstr("unit 1, Captain"));
  ben_.Run(import +
           "--models 2=5 --set riders.cavalry=true --set 1.wounds=2 --set 1.items.0= "
           "--set 1.name=Edda --without levy --yes");
  EXPECT_THAT(ben_.Run("muster roster show reikland"),
              AllOf(HasSubstr("Edda"), HasSubstr("Horn"), Not(HasSubstr("Lantern")),
                    HasSubstr("Cavalry\t5\t100"), Not(HasSubstr("Levy"))));
}

TEST_F(Rosters, AtATerminalTakeColumnsAndCorrections) {
  Overwrite(folder_ / "heer.csv", "Einheit;Anzahl;Kosten\nSpeere;20;180\n");
  ExpectFailure(ben_, "muster roster import reikland heer.csv", 1,
                HasSubstr("--column \"Anzahl=ANSWER\""));
  ben_.Converse("muster roster import reikland heer.csv",
                {"name", "how many", "models", "points", "1.points=200", "y"});
  EXPECT_THAT(ben_.Run("muster roster show reikland"), HasSubstr("\t20\t200"));
}

TEST_F(Rosters, ThatAreWrongChangeNothing) {
  const std::string import = "muster roster import reikland --yes ";
  Overwrite(folder_ / "entities.ros", "<!DOCTYPE roster [<!ENTITY a 'b'>]><roster/>");
  Overwrite(folder_ / "dear.csv", "name,models,points\nGiants,3,2 500\n");
  ExpectFailure(ben_, import + "too-large.rosz", 1, HasSubstr("unpacks to more than"));
  ExpectFailure(ben_, import + "entities.ros", 1,
                AllOf(HasSubstr("DOCTYPE"), Not(HasSubstr("template"))));
  ExpectFailure(ben_, import + "border-watch.ros --models 2=300", 2,
                AllOf(HasSubstr("it costs 95 points"), HasSubstr("from 1 to 95")));
  ExpectFailure(ben_, import + "dear.csv", 1, HasSubstr("2,500 points"));
  ExpectFailure(ben_, import + "border-watch.ros --models pikemen=3", 2,
                HasSubstr("more than one"));
}

TEST_F(Rosters, AreFoundByTheArmysNameAndFiledAtTheLimitsOfTheRules) {
  Overwrite(folder_ / "all.csv",
            "army,name,models,points,wounds,ld,wizard\nOthers,Wolves,5,60,,,\n"
            "The Army of Reikland,Lord,1,1895,20,10,5\n,Bows,5,52.5,,,\n,Spears,5,52.5,,,\n");
  EXPECT_THAT(ben_.Run("muster roster import reikland all.csv --yes"),
              AllOf(HasSubstr("1 row of the army \"Others\""),
                    HasSubstr("3 units, 11 models, 2,000 points")));
}

using Spreadsheets = Club;

TEST_F(Spreadsheets, OfAMarchKeepItsFormationsAndItsMap) {
  organiser_.Run("muster new First --preset grand-march");
  const std::string exports =
      "for t in armies sites; do muster table $t --format csv | tee $t.csv; done";
  organiser_.Run(exports);
  organiser_.Run("sed -i 's/^0305,castle,/&albrand/; /^albrand-host,/s/1500/1400/' *.csv");
  const std::string edited = organiser_.Run("cat armies.csv sites.csv");
  organiser_.Run("muster new Again --preset grand-march --table armies.csv --table sites.csv");
  EXPECT_EQ(organiser_.Run(exports), edited);
  EXPECT_THAT(organiser_.Run("muster template formations"),
              AllOf(HasSubstr("\nalbrand,Albrand Host,0202,1400,general,9,2,,,"),
                    HasSubstr("\nalbrand,Albrand Outriders,0302,500,champion,7,0,true,,"),
                    HasSubstr("\nalbrand,Albrand Garrison,0202,500,champion,7,0,,true,")));
  EXPECT_THAT(organiser_.Run("muster template hexes"),
              AllOf(HasSubstr("\n0104,forest,"), HasSubstr("\n0305,,castle,Westwatch,albrand\n")));
}

TEST_F(Spreadsheets, OfAConquestKeepTheNamesOfItsFirstArmies) {
  organiser_.Run(
      "muster new First --preset hex-conquest && muster reserves --format csv > books.csv && "
      "for t in hexes armies; do muster table $t --format csv > $t.csv; done");
  organiser_.Run(
      "muster new Again --preset hex-conquest --table hexes.csv --table armies.csv "
      "--table books.csv");
  EXPECT_THAT(organiser_.Run("muster reserves --format csv"),
              HasSubstr(",north,The Army of the North,3000\n"));
}

TEST_F(Spreadsheets, CarryAHexCampaignOverFromPaper) {
  Overwrite(folder_ / "seats.csv", "Name\r\nK\xF6nigsmark\r\nSud\r\n");
  Overwrite(folder_ / "map.csv",
            "\xEF\xBB\xBFThe map so far;;;\n;;;\nOWNER;Hex;Terrain;Ground\n"
            "Königsmark;306;Town;Hills\n;;;\nsud;1010;Ancient Ruins;\n");
  Overwrite(folder_ / "hosts.csv",
            "Name,Country,Hex,Points,Cavalry\nGuard,Konigsmark,306,\"2,400\",Yes\nLevy,Sud,1010,1 "
            "000,\n");
  organiser_.Run(R"(printf 'Country\tReserve\nSud\t4.250\n' | iconv -t UTF-16 > money.txt)");
  organiser_.Run(
      "muster new Paper --preset hex-conquest --table seats.csv --table map.csv "
      "--table hosts.csv --table balances=money.txt --encoding windows-1252");

  // A town pays 20, and its hills 35.
  EXPECT_THAT(organiser_.Run("muster table hexes --format csv"),
              AllOf(HasSubstr("\n0306,town,konigsmark,55,hills"),
                    HasSubstr("\n1010,ancient-ruins,sud,25")));
  EXPECT_THAT(organiser_.Run("muster reserves"), HasSubstr("Königsmark"));
  EXPECT_EQ(organiser_.Balance("reserve:sud"), 4250);
  EXPECT_EQ(organiser_.Balance("reserve:konigsmark"), 6000);
  EXPECT_EQ(organiser_.Balance("army:konigsmark-guard"), 2400);
  EXPECT_EQ(organiser_.Balance("army:sud-levy"), 1000);

  const std::string exports =
      "for t in hexes armies standings; do muster table $t --format csv | tee $t.csv; done";
  const std::string before = organiser_.Run(exports);
  // The exports are UTF-8, and one command takes one encoding.
  Overwrite(folder_ / "seats.csv", "Name\r\nKönigsmark\r\nSud\r\n");
  organiser_.Run(
      "muster reserves --format csv > books.csv && muster new Again --preset hex-conquest "
      "--table seats.csv --table hexes.csv --table armies.csv --table standings.csv --table "
      "books.csv");
  EXPECT_EQ(organiser_.Run(exports), before);
  EXPECT_EQ(organiser_.Balance("reserve:sud"), 4250);
}

TEST_F(Spreadsheets, ThatMusterPrintsMidGameReadBackIn) {
  StartCampaign("--with reserves");
  organiser_.Run("muster override set-owner territory=nuln owner=chaos --reason Paper --yes");
  organiser_.Run("muster adjust army:reikland -350 --reason Paper --yes");
  const std::string exports =
      "for t in territories routes armies; do muster table $t --format csv | tee $t.csv; done";
  const std::string before = organiser_.Run(exports);
  ASSERT_THAT(before, AllOf(HasSubstr("nuln,chaos"), HasSubstr(",1650")));
  const std::string again =
      "muster new Again --preset storm-of-chaos --table territories.csv "
      "--table routes.csv --table armies.csv";
  ExpectFailure(organiser_, again, 1, HasSubstr("armies.csv row 4, column E (points): it differs"));
  organiser_.Run(again + " --with reserves && muster audit");
  EXPECT_EQ(organiser_.Run(exports), before);
}

TEST_F(Spreadsheets, EveryPresetsTemplatesGiveThePreset) {
  for (const std::string& line : LinesOf(organiser_.Run("muster presets | tail -n +2 | cut -f1"))) {
    const std::string preset = " --preset " + line;
    const std::string plain =
        organiser_.Run(absl::StrCat("muster new plain-", line, preset, " >&2 && muster settings"));
    std::string tables;
    for (const std::string& table :
         LinesOf(organiser_.Run("muster template | tail -n +2 | cut -f1"))) {
      if (table == "roster" || table == "turn-sheet") continue;
      organiser_.Run(absl::StrCat("muster template ", table, preset, " > ", table, ".csv"));
      absl::StrAppend(&tables, " --table ", table, ".csv");
    }
    EXPECT_THAT(tables, HasSubstr("seats.csv"));
    EXPECT_EQ(organiser_.Run(absl::StrCat("muster new again-", line, preset, tables,
                                          " >&2 && muster settings")),
              plain);
  }
}

TEST_F(Spreadsheets, HaveEveryFaultListedAndImportNothing) {
  Overwrite(
      folder_ / "hexes.csv",
      "hex,terrain,owner,mine\n306,Hils,nrth,\n0306,woods,,\n1200,woods,,\n101,ancient-mine,,x\n");
  Overwrite(folder_ / "hand.toml",
            "system = 'conquest'\n[conquest]\nrows = 100\nmajor_retreat = 7\n"
            "countries = [{ id = 'North', home = '306' }]\n");
  const Outcome tables = organiser_.Try("muster new Bad --preset hex-conquest --table hexes.csv");
  EXPECT_EQ(tables.exit, 1);
  EXPECT_THAT(
      LinesOf(tables.err),
      ElementsAre(
          HasSubstr("4 rows of hexes"),
          HasSubstr("hexes.csv row 2, column B (terrain): there is no terrain"),
          HasSubstr("row 2, column C (owner): there is no seat with the id \"nrth\"; try north"),
          HasSubstr("row 3, column A (hex): the table has 0306 twice"),
          HasSubstr("row 4, column A (hex)"), HasSubstr("row 5, column D (mine)"),
          HasSubstr("5 faults found, and nothing was imported"), StartsWith("Try")));
  EXPECT_THAT(organiser_.Try("muster new Bad --file hand.toml").err,
              AllOf(HasSubstr("hand.toml line 3: conquest.rows"),
                    HasSubstr("hand.toml line 4: conquest.major_retreat"), HasSubstr("2 faults")));
  EXPECT_THAT(organiser_.Run("muster campaigns"), Not(HasSubstr("bad")));
  EXPECT_THAT(
      organiser_.Run("sed 3,4d hand.toml | muster new Mended --file - && muster table hexes"),
      HasSubstr("0306\tCity on plains\tThe North"));
}

TEST_F(Spreadsheets, ATurnSheetGoesInWholeOrNotAtAll) {
  StartCampaign("--with reserves");
  const std::string start =
      "Turn 1\r\nSeat;Action;Army;To;Dice\r\n;Begin turn;;;3 4 1 1 6 1\r\n"
      "Chaos;Move;The Swords of Chaos;Praag;4\r\n";
  Overwrite(
      folder_ / "bad.csv",
      start + "Empire;Move;Reikland;Nuln;7\r\nEmpire;Move;Riekland;Nuln;2\r\nChaos;Pas;;;\r\n");
  Overwrite(folder_ / "good.txt", start + "Empire;Move;Reikland;Nuln;2\r\n");
  ExpectFailure(organiser_, "muster do --file bad.csv", 1,
                AllOf(HasSubstr("bad.csv row 5, column E (Dice): "),
                      HasSubstr("a D6 cannot show 7"), HasSubstr("row 6, column C (Army): "),
                      HasSubstr("row 7, column B (Action): "), HasSubstr("3 faults")));
  const int64_t head = ada_.Head();
  organiser_.Run("muster do --file good.txt --dry-run");
  EXPECT_EQ(ada_.Head(), head);
  organiser_.Run("muster do --file good.txt");
  EXPECT_EQ(ada_.Head(), head + 4) << "three commands, and the turn's new seeds";
  EXPECT_THAT(ada_.Run("muster table armies --format csv"),
              AllOf(HasSubstr("swords-of-chaos,chaos,praag"), HasSubstr("reikland,empire,nuln")));
  EXPECT_THAT(ada_.Run("muster template turn-sheet"),
              AllOf(StartsWith("seat,verb,dice,"), HasSubstr(",army,")));
}

}  // namespace
}  // namespace muster::e2e

// What a form shows before it is sent: its terms, and what it would lose for good. And what the
// view says that a seat is offered.

#include "absl/strings/str_join.h"
#include "muster/v1/form.pb.h"
#include "muster/v1/log.pb.h"
#include "muster/v1/view.pb.h"
#include "rules/ambush/fixture.h"
#include "rules/conquest/fixture.h"
#include "rules/march/fixture.h"
#include "rules/modules/fixture.h"

namespace muster::test {
namespace {

Lines Warnings(const Campaign& campaign, const std::string& who, const std::string& line) {
  const v1::Form form = campaign.Form(who, line);
  EXPECT_EQ(form.problem().sentence(), "") << line;
  return {form.warnings().begin(), form.warnings().end()};
}

Lines Terms(const Campaign& campaign, const std::string& who, const std::string& line) {
  const v1::Form form = campaign.Form(who, line);
  return {form.terms().begin(), form.terms().end()};
}

// Each as "east: accept-treaty decline-treaty treaty=peace".
Lines Offers(const Campaign& campaign) {
  const v1::View view = campaign.View("spectator");
  Lines offers;
  for (const v1::Offer& offer : view.offers()) {
    const v1::Waiting& waiting = offer.waiting();
    std::string& line = offers.emplace_back(waiting.seat() + ": ");
    line += absl::StrJoin(waiting.verbs(), " ");
    for (const v1::Argument& field : waiting.order().arguments())
      absl::StrAppend(&line, " ", field.key(), "=", field.value());
  }
  return offers;
}

TEST(Terms, TellTwoTreatiesOfOneNameApart) {
  ConquestCampaign realm;
  realm.Do("north", "propose-treaty name=Peace turns=6 penalty=600 partners.0.seat=east");
  realm.Do("west", "propose-treaty name=Peace turns=2 penalty=50 partners.0.seat=east");
  EXPECT_THAT(Offers(realm), ElementsAre("east: accept-treaty decline-treaty treaty=peace",
                                         "east: accept-treaty decline-treaty treaty=peace-2"));
  EXPECT_THAT(Terms(realm, "east", "accept-treaty treaty=peace"),
              ElementsAre(AllOf(HasSubstr("North"), HasSubstr("6 turns"), HasSubstr("600"))));
  EXPECT_THAT(Terms(realm, "east", "accept-treaty treaty=peace-2"),
              ElementsAre(AllOf(HasSubstr("West"), HasSubstr("2 turns"), HasSubstr("50 points"))));
  realm.Do("east", "accept-treaty treaty=peace");
  realm.Do("east", "decline-treaty treaty=peace-2");
  EXPECT_THAT(Offers(realm), IsEmpty());
}

TEST(Terms, OfAConfirmationAreTheReportWithoutItsFallen) {
  BattleSeries war({"name=Halberdiers models=20 points=2000"});
  war.Do("empire",
         "report battle=altdorf winner=empire fallen.0.unit=halberdiers fallen.0.models=3");
  EXPECT_THAT(Terms(war, "chaos", "confirm battle=altdorf"),
              ElementsAre(AllOf(HasSubstr("Empire"), Not(HasSubstr("Halberdiers")))));
}

TEST(Offers, OfANumberOfGamesOrASizeAwaitTheOtherSide) {
  StormCampaign war;
  war.Do("chaos", "agree-size points=1500");
  EXPECT_THAT(Offers(war), ElementsAre("empire: agree-size points=1500"));
  EXPECT_THAT(Terms(war, "empire", "agree-size"), ElementsAre(HasSubstr("1,500 points")));
  war.AttackAltdorf();
  war.Do("empire", "agree-games battle=altdorf games=3");
  EXPECT_THAT(Offers(war), ElementsAre("chaos: agree-games battle=altdorf-turn-1 games=3"));
  war.Do("chaos", "agree-games battle=altdorf games=3");
  EXPECT_THAT(Offers(war), IsEmpty());
}

TEST(Offers, OfAnAllianceShowOnlyOnceTheOrdersHaveOpened) {
  MarchCampaign war(
      {.formations = {"red host 0301 500", "blue host 0311 500", "green host 0113 500"},
       .seats = 3});
  war.Begin();
  war.Do("red", "ally with=blue");
  EXPECT_THAT(Offers(war), IsEmpty());
  war.Open();
  war.Begin();
  EXPECT_THAT(Offers(war), ElementsAre("blue: ally with=red"));
}

TEST(Warnings, OfAGiftLeftBehindOrHalfTaken) {
  ConquestCampaign realm({.hexes = {"0505 castle"}, .armies = {"north army 0504 1000"}});
  realm.March({"north-army 0505"});
  EXPECT_THAT(Offers(realm), ElementsAre("north: take-gift army=north-army"));
  EXPECT_THAT(Warnings(realm, "north", "take-gift army=north-army points=250"),
              ElementsAre(HasSubstr("150 points")));
  EXPECT_THAT(Warnings(realm, "north", "take-gift army=north-army points=400"), IsEmpty());

  realm.Begin();
  const auto of_the_gift = ElementsAre(AllOf(HasSubstr("400 points"), HasSubstr("lost for good")));
  EXPECT_THAT(Warnings(realm, "north", "move army=north-army to=0504"), of_the_gift);
  EXPECT_THAT(Warnings(realm, "north", "ready"), IsEmpty());
  realm.Move("north-army", "0504");
  EXPECT_THAT(Warnings(realm, "north", "ready"), of_the_gift);
  realm.Do("north", "take-gift army=north-army points=400");
  EXPECT_THAT(Warnings(realm, "north", "ready"), IsEmpty());
}

TEST(Warnings, OfABrokenPactAreOnTheChoiceToo) {
  ConquestCampaign realm({.hexes = {"0505 plains east"}, .armies = {"north army 0504 1000"}});
  realm.Do("north", "propose-treaty name=Peace turns=6 penalty=600 partners.0.seat=east");
  realm.Do("east", "accept-treaty treaty=peace");
  realm.Begin();
  const v1::Form form = realm.Form("north", "move army=north-army");
  Lines warned;
  for (const v1::Choice& choice : form.fields(1).choices()) {
    if (!choice.warning().empty()) warned.push_back(choice.value() + " " + choice.warning());
  }
  EXPECT_THAT(warned, ElementsAre(AllOf(HasSubstr("0505"), HasSubstr("Peace: 600 points"))));
}

TEST(Warnings, RemainSaysThatItReplacesACallToArms) {
  ConquestCampaign realm({.hexes = {"0505 plains east"}, .armies = {"north army 0504 1000"}});
  realm.March({"north-army 0505"});
  EXPECT_THAT(realm.Waiting(), ElementsAre("east: withdraw call-to-arms remain ready"));
  EXPECT_THAT(Warnings(realm, "east", "remain"), IsEmpty());
  realm.Do("east", "call-to-arms at=0505 points=500");
  EXPECT_THAT(Warnings(realm, "east", "remain"), ElementsAre(HasSubstr("call to arms")));
}

// A formation has 4 MP, each MP forced costs 1 EP, and the fifth EP kills.
TEST(Warnings, OfAMarchThatStopsShortOrKills) {
  MarchCampaign war({.formations = {"red host 0301 500"}});
  war.Begin();
  EXPECT_THAT(Warnings(war, "red", "plan army=red-host to=0305"), IsEmpty());
  EXPECT_THAT(Warnings(war, "red", "plan army=red-host to=0307"),
              ElementsAre(AllOf(HasSubstr("stop at 0305"), HasSubstr("short of 0307"))));
  EXPECT_THAT(Warnings(war, "red", "plan army=red-host to=0309 forced=4"), IsEmpty());
  war.Order("plan", "red-host to=0310 forced=5");
  EXPECT_THAT(Warnings(war, "red", "ready"), ElementsAre(HasSubstr("will eliminate")));
}

TEST(Warnings, OfABattleThatKillsByExhaustion) {
  MarchCampaign war({.formations = {"red host 0305 500", "blue host 0305 500"},
                     .settings = "break_through.on=false"});
  war.Override("set-exhaustion army=red-host ep=4");
  war.March();
  war.Rule("winner=red");  // The first battle of a turn is free.
  const auto of_death = ElementsAre(HasSubstr("by exhaustion"));
  EXPECT_THAT(Warnings(war, "red", "remain"), of_death);
  EXPECT_THAT(Warnings(war, "red", "ready"), of_death);
  EXPECT_THAT(Warnings(war, "blue", "ready"), IsEmpty());
  war.Order("withdraw", "red-host to=0304");
  EXPECT_THAT(Warnings(war, "red", "ready"), IsEmpty());
}

TEST(Summaries, AddUpAHundredFallen) {
  BattleSeries war({"name=Halberdiers models=100 points=2000"});
  war.Do("chaos", "report battle=altdorf winner=draw");
  war.DoWithServerDice("empire",
                       "confirm battle=altdorf fallen.0.unit=halberdiers fallen.0.models=100");
  const v1::ShownEntry entry = war.LastEntry("empire");
  const auto count = [&](const char* words) {
    return std::ranges::count_if(entry.events(), [&](const v1::ShownEvent& event) {
      return event.detail() && event.sentence().ends_with(words);
    });
  };
  EXPECT_EQ(count("eliminated.") + count("fit again."), 100);
  EXPECT_THAT(entry.summary(),
              HasSubstr(absl::StrCat(count("eliminated."), " eliminated and ", count("fit again."),
                                     " fit again. Replacements")));
  EXPECT_THAT(entry.summary(), testing::StartsWith("The battle at Altdorf is drawn. "));
  EXPECT_LT(entry.summary().size(), 600);
  EXPECT_THAT(war.LastEntry("chaos").summary(), Not(HasSubstr("Halberdiers")));
}

TEST(Warnings, OfTakingBackNameTheOrder) {
  MarchCampaign war({.formations = {"red host 0302 500", "blue host 0311 500"}});
  war.Begin();
  war.Order("plan", "red-host to=0303");
  EXPECT_THAT(Warnings(war, "red", "cancel order=1"),
              ElementsAre(HasSubstr("0303"), HasSubstr("does not come back")));
}

TEST(Namesakes, AreNumberedInTablesAndToldApartInAForm) {
  BattleSeries war({"name=Dryads models=13 points=800", "name=Dryads models=19 points=1200"});
  const v1::Form form = war.Form("empire", "report battle=altdorf winner=empire");
  EXPECT_THAT(form.DebugString(), AllOf(HasSubstr("Dryads (13 models, 800 points)"),
                                        HasSubstr("Dryads 2 (19 models, 1,200 points)")));
}

TEST(Summaries, SayWhereEachMarchEndsAndLeaveOutItsSteps) {
  MarchCampaign war({.formations = {"red host 0302 500", "blue host 0311 500"}});
  war.March({"red-host to=0306", "blue-host to=0308"});
  const v1::ShownEntry entry = war.LastEntry("spectator");
  EXPECT_EQ(std::ranges::count_if(entry.events(), &v1::ShownEvent::detail), 4 + 3);
  EXPECT_THAT(entry.summary(), AllOf(HasSubstr("marched to 0306"), HasSubstr("marched to 0308"),
                                     Not(HasSubstr("0305"))));
}

TEST(AmbushForms, FileForceStartsFromTheForceAsItStands) {
  AmbushCampaign battle;
  battle.File("empire", "name=Spears type=infantry stands=3 points=60 count=4");
  const v1::Form form = battle.Form("empire", "file-force");
  Lines fields;
  for (const v1::Argument& field : form.defaults().arguments())
    fields.push_back(field.key() + "=" + field.value());
  EXPECT_THAT(fields,
              UnorderedElementsAre("general=empire-general", "general_points=100",
                                   "units.0.name=Spears", "units.0.type=infantry",
                                   "units.0.stands=3", "units.0.points=60", "units.0.count=4"));
}

}  // namespace
}  // namespace muster::test

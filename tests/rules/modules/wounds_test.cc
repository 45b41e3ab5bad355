// Models of several wounds, regenerators and the undead.

#include "muster/casualties/v1/events.pb.h"
#include "muster/v1/entry.pb.h"
#include "muster/v1/form.pb.h"
#include "rules/modules/fixture.h"

namespace muster::test {
namespace {

constexpr char kGeneral[] = "name=General models=1 points=200 role=character rank=general wounds=3";
constexpr char kBeastmen[] = "name=Beastmen models=20 points=200 wounds=2";
constexpr char kTrolls[] = "name=Trolls models=5 points=325 wounds=3 regenerates=true";
constexpr char kSkeletons[] = "name=Skeletons models=10 points=80 undead=true";
constexpr char kNecromancer[] =
    "name=Necromancer models=1 points=5 role=character wizard_level=1 necromancer=true";

// The fields of the first row of a form's group.
Lines FieldsOfRow(const v1::Form& form, const std::string& group) {
  Lines names;
  for (const v1::Field& field : form.fields()) {
    if (field.key() != group) continue;
    for (const v1::Field& inner : field.rows(0).fields()) {
      names.push_back(inner.key().substr(inner.key().rfind('.') + 1));
    }
  }
  return names;
}

TEST(Wounds, AGeneralKeepsHisLossAndHisReplacementIsWhole) {
  BattleSeries field({kGeneral, kBeastmen});
  field.Suffer({"unit=general wounds=2"}, {3, 4});
  EXPECT_EQ(field.Lost(), 0);
  EXPECT_THAT(field.Told("chaos"), Not(HasSubstr("General")));
  field.AttackAgain();
  EXPECT_THAT(field.Rows("sheets", "empire"), Contains(HasSubstr("General: 2 of 3 wounds")));
  EXPECT_THAT(field.Rows("sheets", "chaos"), Not(Contains(HasSubstr("General"))));
  EXPECT_THAT(field.Rows("profiles", "chaos"), IsEmpty());

  field.Suffer({"unit=general models=1"}, {6, 6, /* his timer */ 4, 4, 4});
  EXPECT_EQ(field.Lost(), 200);
  field.FallBack();
  field.IdleThrough(2 + 11);
  EXPECT_EQ(field.Try("empire", "rejoin army=reikland unit=general"), "NO_REPLACEMENTS");
  field.IdleThrough(2 + 12);
  field.Do("empire", "rejoin army=reikland unit=general");
  EXPECT_EQ(field.Row("profiles", "reikland/general"),
            "reikland | general | 3 |  |  | general |  |  | ");
}

TEST(Wounds, ACharacterWhoFallsLivesIfOneWoundComesBack) {
  BattleSeries field({kGeneral});
  field.Suffer({"unit=general models=1"}, {6, 1, 6});
  EXPECT_EQ(field.OfUnit("profiles", "general", "shortage"), "2");
  EXPECT_EQ(field.Lost(), 0);
}

TEST(Wounds, ARegimentPoolsThemAndCarriesAShortage) {
  for (const std::string fallen : {"wounds=19", "models=9 wounds=1"}) {
    BattleSeries field({kBeastmen});
    Faces dice(9, 4);
    dice.resize(19, 3);
    dice.resize(19 + 4 * 3, 1);
    field.Suffer({"unit=beastmen " + fallen}, dice);
    EXPECT_EQ(field.OfUnit("rosters", "beastmen", "models"), "16");
    EXPECT_EQ(field.OfUnit("profiles", "beastmen", "shortage"), "1");
    EXPECT_EQ(field.Lost(), 40);

    // The first to fall next time has one wound to lose.
    field.AttackAgain();
    field.Suffer({"unit=beastmen models=1"}, {4, 1, 1, 1});
    EXPECT_EQ(field.OfUnit("rosters", "beastmen", "models"), "15");
    EXPECT_EQ(field.OfUnit("profiles", "beastmen", "shortage"), "");
  }
}

TEST(Wounds, AreNotHealedByFilingTheUnitAgainInAnyArmy) {
  BattleSeries field({kGeneral});
  field.Suffer({"unit=general wounds=1"}, {6});
  field.File({kGeneral, kBeastmen});
  field.File({kBeastmen});
  field.File({kGeneral}, "middenlanders");
  EXPECT_EQ(field.Cell("profiles", "middenlanders/general", "shortage"), "1");
}

TEST(Wounds, AreAveragedOverSeveralGames) {
  BattleSeries field({kGeneral});
  field.Do("referee", "agree-games battle=altdorf games=2");
  field.Suffer({"unit=general models=1"});
  field.Suffer({"unit=general wounds=2"}, {6, 6});
  EXPECT_EQ(field.OfUnit("profiles", "general", "shortage"), "2");
}

TEST(Wounds, MustBePossible) {
  BattleSeries field({kGeneral, kSkeletons});
  EXPECT_EQ(field.TryToList({"unit=general wounds=4"}), "TOO_MANY_FALLEN");
  EXPECT_EQ(field.TryToList({"unit=general models=1 wounds=1"}), "TOO_MANY_FALLEN");
  EXPECT_EQ(field.TryToList({"unit=general wounds=1", "unit=general models=1"}), "TOO_MANY_FALLEN");
  EXPECT_EQ(field.TryToList({"unit=general wounds=-1"}), "OUT_OF_RANGE");
  EXPECT_EQ(field.TryToList({"unit=general"}), "MISSING_FIELD");
  EXPECT_EQ(field.TryToList({"unit=general models=1 burned=1"}), "BAD_KEY");
  EXPECT_EQ(field.TryToList({"unit=skeletons wounds=1"}).sentence,
            R"("Wounds" in row 1 of the fallen is only for models of several wounds)");
  EXPECT_EQ(field
                .Try("chaos", "report battle=altdorf winner=draw" +
                                  InRows("fallen", {"unit=Ogres models=1 cost=40 wounds=1"}))
                .sentence,
            R"("Wounds" in row 1 of the fallen needs a roster)");
}

TEST(Wounds, AForgedShortageFailsTheAudit) {
  BattleSeries field({kGeneral});
  field.Suffer({"unit=general wounds=1"}, {6});
  const Lines faults = field.FaultsOfForgery(field.Head(), [](v1::Entry& entry) {
    for (v1::PlayEvent& event : *entry.mutable_play()->mutable_events()) {
      casualties::v1::Event payload;
      if (!event.payload().UnpackTo(&payload) || !payload.has_wounds_rolled()) continue;
      payload.mutable_wounds_rolled()->set_shortage(0);
      event.mutable_payload()->PackFrom(payload);
    }
  });
  EXPECT_THAT(faults, Contains(HasSubstr("army:reikland")));
}

TEST(CasualtyForms, AskOnlyWhatAppliesToTheUnit) {
  BattleSeries field({kGeneral, kTrolls, kSkeletons});
  const auto fields = [&](const std::string& row) {
    return FieldsOfRow(field.Form("empire", "report battle=altdorf" + InRows("fallen", {row})),
                       "fallen");
  };
  EXPECT_THAT(fields("unit=skeletons"), ElementsAre("unit", "models"));
  EXPECT_THAT(fields("unit=general"), ElementsAre("unit", "models", "wounds"));
  EXPECT_THAT(fields("unit=trolls models=2"), ElementsAre("unit", "models", "burned"));
  EXPECT_THAT(fields("unit=trolls models=2 burned=3"),
              ElementsAre("unit", "models", "burned", "wounds"));
  EXPECT_THAT(FieldsOfRow(field.Form("empire", "roster army=reikland"), "units"),
              ElementsAre("name", "models", "points", "role", "type", "limit", "cavalry"));
  EXPECT_THAT(FieldsOfRow(field.Form("empire", "roster"), "units"), Contains("necromancer"));
}

TEST(Regenerators, RollAsModelsUnlessTheyWereBurned) {
  BattleSeries field({kTrolls});
  field.Suffer({"unit=trolls models=5 burned=2"},
               {1, 3, 4, /* six wounds */ 4, 5, 6, 6, 1, 2, /* two timers */ 1, 1, 1, 1, 1, 1});
  EXPECT_EQ(field.OfUnit("rosters", "trolls", "models"), "3");
  EXPECT_EQ(field.OfUnit("profiles", "trolls", "shortage"), "1");
  EXPECT_EQ(field.Lost(), 2 * 65);

  // They regenerate again, but not what was lost for good.
  field.AttackAgain();
  field.Suffer({"unit=trolls models=1 wounds=2"}, {1});
  EXPECT_EQ(field.OfUnit("profiles", "trolls", "shortage"), "1");

  field.AttackAgain();
  field.Suffer({"unit=trolls models=1"}, {6, 1, 1, 1});
  EXPECT_EQ(field.Row("profiles", "reikland/trolls"),
            "reikland | trolls | 3 |  |  |  |  |  | regenerates");
}

TEST(Regenerators, ThatStandLoseWoundsOnlyIfBurned) {
  BattleSeries field({kTrolls});
  field.Suffer({"unit=trolls wounds=2"});
  field.AttackAgain();
  field.Suffer({"unit=trolls wounds=2 burned=1"}, {4, 4});
  EXPECT_EQ(field.OfUnit("profiles", "trolls", "shortage"), "2");
}

TEST(Undead, AreEliminatedOnFiveWithANecromancer) {
  BattleSeries field({kSkeletons, kNecromancer});
  field.Suffer({"unit=skeletons models=2", "unit=necromancer models=1"}, {3, 4, 5, 1, 1, 1});
  EXPECT_EQ(field.OfUnit("rosters", "skeletons", "models"), "9");
}

TEST(Undead, AreEliminatedOnTwoOnceTheOnlyNecromancerIs) {
  BattleSeries field({kSkeletons, kNecromancer});
  field.Suffer({"unit=skeletons models=2", "unit=necromancer models=1"},
               {/* he and his timer */ 4, 1, 1, 1, /* they */ 1, 2, 1, 1, 1});
  EXPECT_EQ(field.OfUnit("rosters", "skeletons", "models"), "9");
  EXPECT_EQ(field.Lost(), 5 + 8);
}

TEST(Undead, DependOnTheCastersOfEveryFriendlyArmyThere) {
  for (const auto& [casters, skeletons] : {std::pair{Faces{3}, "10"}, {Faces{4, 1, 1, 1}, "9"}}) {
    for (const auto& [dead, living] :
         {std::pair<std::string, std::string>{"reikland", "middenlanders"},
          {"middenlanders", "reikland"}}) {
      StormCampaign war("casualties");
      war.Put("middenlanders", "altdorf");
      war.Do("empire", "roster army=" + dead + InRows("units", {kSkeletons}));
      war.Do("empire", "roster army=" + living + InRows("units", {kNecromancer}));
      war.AttackAltdorf();
      war.Do("chaos", "report battle=altdorf winner=draw");
      Faces dice = casters;
      dice.push_back(2);
      if (casters.size() > 1) dice.insert(dice.end(), {1, 1, 1});
      war.Do(
          "empire",
          "confirm battle=altdorf" + InRows("fallen", {"unit=skeletons models=1 army=" + dead,
                                                       "unit=necromancer models=1 army=" + living}),
          dice);
      EXPECT_EQ(war.Cell("rosters", dead + "/skeletons", "models"), skeletons);
    }
  }
}

TEST(Undead, HaveNoHelpFromAnEnemyOrADistantCaster) {
  BattleSeries field({kSkeletons});
  field.File({kNecromancer}, "middenlanders");
  field.Do("chaos", "roster army=swords-of-chaos" + InRows("units", {kNecromancer}));
  field.Suffer({"unit=skeletons models=1"}, {2, 1, 1, 1});
  EXPECT_EQ(field.Lost(), 8);
}

TEST(Undead, TheirRollsAreSettings) {
  BattleSeries field({kSkeletons}, "casualties", "masterless_eliminated_on=3");
  EXPECT_EQ(field.TrySet("undead_eliminated_on=7").field, "casualties.undead_eliminated_on");
  field.Suffer({"unit=skeletons models=1"}, {2});
  EXPECT_EQ(field.Lost(), 0);
}

}  // namespace
}  // namespace muster::test

// Things, their secrets, and army lists.
#include <algorithm>

#include "rules/club/fixture.h"

namespace muster::test {
namespace {

constexpr char kKinds[] = R"(kinds = [
    {id='unit', roster=true, fields=[{id='models', holds='number'}, {id='points', holds='number'}, {id='scar'}, {id='oath', audience='owner'}]},
    {id='item'}, {id='relic', audience='owner', fields=[{id='power'}]}, {id='curse', audience='referee'}]
)";

TEST(ClubThings, AreMadeChangedHandedOverAndRemovedByTheirOwner) {
  ClubCampaign club(kKinds);
  club.Do("ash", "make kind=unit name=Guard values.0.field=points values.0.value=1,200");
  club.Do("birch", "make kind=unit name=Guard");
  club.Do("ash", "make kind=item name=Sword inside=Guard");
  club.Do("ash", "change thing=Guard field=scar value=Limp");
  club.Do("ash", "change thing=Guard field=name value='Old Guard'");
  EXPECT_EQ(club.Row("unit", "ash-guard", "spectator"), "ash-guard | ash |  |  | 1200 | Limp");
  EXPECT_EQ(club.Try("ash", "change thing=ash-guard field=points value=many"), "NOT_A_NUMBER");
  for (const char* line :
       {"change field=scar value=x", "hand-over to=birch", "remove", "put inside=birch-guard"}) {
    EXPECT_EQ(club.Try("birch", absl::StrCat(line, " thing=ash-guard")), "NOT_YOURS") << line;
  }
  EXPECT_EQ(club.Try("ash", "put thing=ash-guard inside=Sword"), "INSIDE_ITSELF");
  EXPECT_EQ(club.Try("ash", "put thing=Sword inside=birch-guard"), "OTHER_OWNER");
  club.Do("ash", "hand-over thing='old guard' to=cedar");
  EXPECT_EQ(club.Cell("item", "ash-guard-sword", "owner"), "cedar");
  club.Do("cedar", "remove thing=ash-guard");
  EXPECT_THAT(club.Keys("unit"), ElementsAre("birch-guard"));
  EXPECT_THAT(club.Keys("item"), IsEmpty());
}

TEST(ClubThings, AHexIsClaimedOnlyForOneselfAndStaysOnTheMap) {
  ClubCampaign club(
      "columns = 2\nrows = 2\nhexes = [{id='201', owner='birch', terrain='woods', "
      "name='Elderwood'}]");
  EXPECT_EQ(club.Try("ash", "hand-over thing=0101 to=birch"), "NOT_YOURS");
  club.Do("ash", "hand-over thing=0101");
  EXPECT_EQ(club.Try("ash", "hand-over thing=Elderwood to=ash"), "NOT_YOURS");
  EXPECT_EQ(club.Try("referee", "remove thing=0101"), "ON_THE_MAP");
  club.Set("club.columns=3");
  EXPECT_EQ(club.TrySet("club.columns=2"), "FIXED_SETTING");
  Lines places;
  const v1::View view = club.View("spectator");
  for (const v1::Place& place : view.map().places())
    places.push_back(absl::StrCat(place.name(), " ", place.kind(), " ", place.owner()));
  EXPECT_THAT(places, ElementsAre("0101 plains ash", "0102 plains ", "Elderwood woods birch",
                                  "0202 plains ", "0301 plains ", "0302 plains "));
  EXPECT_EQ(view.pages(0), v1::PAGE_MAP);
}

TEST(ClubSecrets, ARivalLearnsNeitherTheThingNorTheCommand) {
  ClubCampaign club(kKinds);
  club.Do("ash", "make kind=unit name=Guard");
  EXPECT_EQ(club.LastEntry("birch").verb(), "make");
  club.Do("ash", "make kind=relic name=Orb inside=Guard");
  EXPECT_TRUE(club.LastEntry("birch").hidden());
  club.Do("ash", "change thing=Guard field=oath value=Blood");
  EXPECT_TRUE(club.LastEntry("birch").hidden());
  EXPECT_THAT(club.Rows("secrets", "ash"), ElementsAre("ash | ash-guard | oath | Blood"));
  EXPECT_THAT(club.Rows("secrets", "birch"), IsEmpty());
  EXPECT_THAT(club.Keys("relic", "birch"), IsEmpty());
  EXPECT_EQ(club.Try("birch", "remove thing=ash--guard-orb"), "UNKNOWN_NAME");
  EXPECT_EQ(club.Try("ash", "make kind=item name=Gem inside=Orb"), "HOLDER_IS_SECRET");
  EXPECT_EQ(club.Try("ash", "make kind=curse name=Rot"), "REFEREE_ONLY");
}

TEST(ClubSecrets, GoWithAThingToItsNewOwnerAlone) {
  ClubCampaign club(kKinds);
  club.Do("ash", "make kind=unit name=Guard values.0.field=oath values.0.value=Blood");
  club.Do("ash", "make kind=relic name=Orb inside=Guard values.0.field=power values.0.value=Fire");
  club.Do("referee", "make side=ash kind=curse name=Rot inside=Orb");
  club.Do("ash", "hand-over thing=Guard to=birch");
  EXPECT_EQ(club.Told("cedar"), "Birch gets Guard from Ash.");
  EXPECT_THAT(club.Rows("relic", "birch"),
              ElementsAre("birch--guard-orb | birch | ash-guard | Fire"));
  EXPECT_THAT(club.Rows("secrets", "birch"), ElementsAre("birch | ash-guard | oath | Blood"));
  EXPECT_THAT(club.Rows("relic", "ash"), IsEmpty());
  EXPECT_THAT(club.Rows("secrets", "ash"), IsEmpty());
  EXPECT_THAT(club.Rows("curse", "birch"), IsEmpty());
  EXPECT_EQ(club.Cell("curse", "referee--ash-orb-rot", "inside"), "birch--guard-orb");
}

TEST(ClubSecrets, CannotBeSeenByAClaimAndAnUndo) {
  ClubCampaign club(kKinds);
  club.Do("referee",
          "make kind=unit name=Mercenaries values.0.field=oath values.0.value=Treachery");
  club.Do("ash", "hand-over thing=mercenaries");
  EXPECT_FALSE(Undo(club, "ash").ok());
}

TEST(ClubSecrets, AreNotShownByThePreviewOfAnAmendment) {
  ClubCampaign club(kKinds);
  club.AddTeamMate("judge", "cedar", v1::ROLE_REFEREE);
  club.Do("ash", "make kind=unit name=Guard values.0.field=oath values.0.value=Blood");
  EXPECT_EQ(club.Try("judge", "hand-over thing=ash-guard to=cedar"), "SEALED");
  club.Do("ash", "hand-over thing=Guard to=birch");
  v1::AmendRequest request;
  *request.add_edits() = Change(club.Head(), "to=cedar");
  request.set_reason("A look");
  request.set_validate_only(true);
  EXPECT_EQ(AnswerOf(club.As("judge").Amend(request).status()), "SEALED");
}

TEST(ClubSecrets, StaySecretWhenACommandIsAmendedOrTheSettingsChange) {
  ClubCampaign club(kKinds);
  club.Do("ash", "make kind=item name=Orb");
  club.Amend(club.Head(), "kind=relic name=Crown");
  EXPECT_TRUE(club.LastEntry("birch").hidden());
  for (const char* change :
       {"kinds.relic.audience=everyone", "kinds.curse=", "kinds.unit.fields.oath.audience=everyone",
        "kinds.unit.fields.oath="}) {
    EXPECT_EQ(club.TrySet(change), "FIXED_SETTING") << change;
  }
  EXPECT_EQ(club.TrySet("kinds.item="), "OK");
}

std::string ListOf(const Lines& units) {
  std::string line = "roster";
  for (int row = 0; const std::string& unit : units) {
    for (const std::string& field : WordsOf(unit))
      absl::StrAppend(&line, " units.", row, ".", field);
    ++row;
  }
  return line;
}

TEST(ClubRosters, ANewListKeepsWhatIsRecordedOfEachUnit) {
  ClubCampaign club(kKinds);
  club.Do("ash", ListOf({"name=Guard models=10 points=100", "name=Guard models=20 points=200",
                         "name=Lord models=1 points=90"}));
  club.Do("ash", "change thing=ash-guard-2 field=scar value=Limp");
  const std::string next =
      ListOf({"name=guard models=12 points=120", "name=Guard models=20 points=200",
              "name=Scouts models=5 points=60"});
  club.Do("ash", next);
  EXPECT_THAT(
      club.Rows("unit"),
      ElementsAre("ash-guard | ash |  | 12 | 120 | ", "ash-guard-2 | ash |  | 20 | 200 | Limp",
                  "ash-lord | ash |  | 1 | 90 | ", "ash-scouts | ash |  | 5 | 60 | "));
  const v1::Form form = club.Form("ash", next + " army=ash remove_others=true");
  EXPECT_THAT(form.warnings(), ElementsAre(testing::StartsWith("This removes Lord,")));
  EXPECT_THAT(form.defaults().DebugString(), testing::HasSubstr("Lord"));
  EXPECT_FALSE(club.Form("birch", next + " army=ash").has_defaults());
  club.Do("ash", next + " remove_others=true");
  EXPECT_THAT(club.Keys("unit"), ElementsAre("ash-guard", "ash-guard-2", "ash-scouts"));
  EXPECT_EQ(club.Try("birch", next + " army=ash"), "NOT_YOURS");
}

TEST(ClubRosters, AskWhichTwinIsLeftAndRenameAUnitThatSaysWhatItWas) {
  ClubCampaign club(kKinds);
  club.Do("ash", ListOf({"name=Guard models=10 points=100", "name=Guard models=20 points=200"}));
  club.Do("ash", "change thing=ash-guard-2 field=scar value=Limp");
  EXPECT_EQ(club.Try("ash", ListOf({"name=Guard models=15 points=150"})), "UNIT_UNCLEAR");
  EXPECT_THAT(
      club.Form("birch", ListOf({"name=Guard models=15 points=150"}) + " army=ash").DebugString(),
      testing::Not(testing::HasSubstr("ash-guard-2")));
  club.Do("ash", ListOf({"name=Veterans models=15 points=150 was=ash-guard-2"}));
  EXPECT_THAT(club.Rows("unit"), ElementsAre("ash-guard | ash |  | 10 | 100 | ",
                                             "ash-guard-2 | ash |  | 15 | 150 | Limp"));
  club.Do("ash", ListOf({"name=Veterans models=16 points=160"}));
  EXPECT_THAT(club.Keys("unit"), ElementsAre("ash-guard", "ash-guard-2"));
}

TEST(ClubThings, ALargeViewListsOneSeatsAndAnOwnerHasALimit) {
  ClubCampaign club;
  club.Do("birch", "make name=Guard");
  for (int list = 0; list < 6; ++list) {
    Lines units;
    for (int unit = 0; unit < 500; ++unit)
      units.push_back(absl::StrCat("name=u", list * 500 + unit, " models=1 points=1"));
    club.Do("ash", ListOf(units));
  }
  EXPECT_EQ(club.Try("ash", "make kind=unit name=Guard"), "TOO_MANY");
  EXPECT_THAT(club.Keys("unit", "birch"), ElementsAre("birch-guard"));
  v1::GetViewRequest request;
  request.set_things_of("ash");
  const v1::View view = club.As("birch").GetView(request).value().view();
  const v1::Table& units = *std::ranges::find(view.tables(), "unit", &v1::Table::key);
  EXPECT_EQ(units.rows_size(), 3000);
  EXPECT_EQ(units.rows_left_out(), 1);
  request.set_table("unit");
  EXPECT_EQ(club.As("birch").GetView(request).value().view().tables(0).rows_size(), 3001);
}

}  // namespace
}  // namespace muster::test

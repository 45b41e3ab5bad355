// Names, who played each game, and armies that are given to one player.

#include "rules/conquest/fixture.h"
#include "rules/storm/fixture.h"
#include "support/amending.h"

namespace muster::test {
namespace {

Answer Rename(const Campaign& war, const std::string& who, const std::string& member,
              const std::string& name) {
  v1::RenameMemberRequest request;
  request.set_member(member);
  request.set_name(name);
  return AnswerOf(war.As(who).RenameMember(request).status());
}

TEST(People, ANewNameShowsInPastEntriesAndLeavesTheDigest) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("spectator", "volunteer battle=altdorf side=chaos");
  const int64_t offer = TipOf(war);
  ASSERT_THAT(EntryAt(war, offer).summary(), HasSubstr("Spectator volunteers"));
  const std::string digest = war.Digest();

  ASSERT_EQ(Rename(war, "spectator", "", "Dee"), "OK");
  ASSERT_EQ(Rename(war, "referee", "owner", "Max"), "OK");
  for (int start = 0; start < 2; ++start, war.Restart()) {
    EXPECT_EQ(EntryAt(war, offer, "empire").actor().name(), "Dee");
    EXPECT_THAT(EntryAt(war, offer, "empire").summary(), HasSubstr("Dee volunteers"));
    EXPECT_THAT(war.Sheet("chaos"), Contains(HasSubstr("Dee")));
    EXPECT_EQ(StatementOf(war, "reserve:chaos").lines(0).actor().name(), "Max");
    EXPECT_EQ(war.Digest(), digest);
  }
}

TEST(People, OnlyARefereeRenamesAnotherAndNobodyTakesAnothersName) {
  StormCampaign war;
  ASSERT_EQ(Rename(war, "chaos", "", "Ada"), "OK");
  EXPECT_EQ(Rename(war, "empire", "ada", "Fool"), "REFEREE_ONLY");
  for (const char* name :
       {"ADA", "chaos", "The Referee", "Referee for Chaos", "Ada for chaos", "the Empire"})
    EXPECT_EQ(Rename(war, "empire", "", name), "NAME_TAKEN") << name;
  EXPECT_EQ(Rename(war, "chaos", "", "Ada"), "NO_CHANGE");
  EXPECT_EQ(Rename(war, "chaos", "", " "), "BAD_NAME");
  EXPECT_EQ(Rename(war, "chaos", "", "A\x1b[2J"), "BAD_TEXT");
  EXPECT_EQ(Rename(war, "referee", "ada", "Ada L"), "OK");
}

TEST(People, TheLogCanBeListedByMember) {
  StormCampaign war;
  war.AddTeamMate("cy", "chaos");
  war.Do("chaos", "note text=One");
  war.Do("cy", "note text=Two");
  v1::ListEntriesRequest request;
  request.set_member("chaos-2");
  const v1::ListEntriesResponse listed = Required(war.As("empire").ListEntries(request));
  ASSERT_EQ(listed.entries_size(), 1);
  EXPECT_EQ(listed.entries(0).summary(), "Chaos notes: Two");
  request.set_member("spectator");
  EXPECT_THAT(Required(war.As("empire").ListEntries(request)).entries(), IsEmpty());
}

TEST(Players, EachGameCountsForThoseWhoPlayedIt) {
  StormCampaign war;
  war.AddTeamMate("cy", "chaos");
  war.AttackAltdorf();
  war.Do("referee", "agree-games battle=altdorf games=3");
  war.Do("cy", "report battle=altdorf winner=chaos");
  war.Do("empire", "confirm battle=altdorf");
  war.Do("empire", "report battle=altdorf winner=draw");
  war.Do("chaos", "confirm battle=altdorf player=spectator");
  war.Do("referee for chaos", "report battle=altdorf winner=empire player=chaos-2");
  EXPECT_EQ(war.Row("players", "empire"), "empire | empire | 2 | 0 | 1 | 1");
  war.Do("referee", "accept battle=altdorf");
  EXPECT_EQ(war.Row("players", "empire"), "empire | empire | 3 | 1 | 1 | 1");
  EXPECT_EQ(war.Row("players", "chaos-2"), "chaos-2 | chaos | 2 | 1 | 0 | 1");
  EXPECT_EQ(war.Row("players", "spectator"), "spectator |  | 1 | 0 | 1 | 0");
  EXPECT_EQ(war.Row("players", "chaos"), "chaos | chaos | 0 | 0 | 0 | 0");
}

TEST(Players, AnAmendedResultStaysWithThemThoughTheSideHasGrown) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("referee for chaos", "report battle=altdorf winner=draw");
  const int64_t report = TipOf(war);
  war.Do("empire", "confirm battle=altdorf");
  war.AddTeamMate("cy", "chaos");
  war.AddTeamMate("di", "empire");
  Amend(war, {Change(report, "winner=empire")});
  EXPECT_EQ(war.Cell("players", "chaos", "lost"), "1");
  EXPECT_EQ(war.Cell("players", "empire", "won"), "1");
}

TEST(Players, NobodyPlaysOneGameForTwoSides) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw player=empire");
  war.Do("empire", "confirm battle=altdorf");
  EXPECT_EQ(war.Cell("players", "empire", "played"), "1");
}

TEST(Players, AnAmendmentCreditsNobodyWhomTheReportLeftOut) {
  StormCampaign war("reserves");
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=draw");
  const int64_t report = TipOf(war);
  Amend(war, {Change(report, "player=")});
  EXPECT_EQ(TryToAmend(war, {Change(TipOf(war), "winner=draw")}), "NO_CHANGE");
  Amend(war, {Change(TipOf(war), "winner=empire")});
  EXPECT_THAT(EntryAt(war, TipOf(war)).summary(), Not(HasSubstr("played for")));
}

TEST(Commanders, OnlyTheyAndARefereeOrderTheArmyOrFileItsRoster) {
  StormCampaign war("casualties");
  war.AddTeamMate("cy", "chaos");
  EXPECT_EQ(war.Try("referee", "assign-army army=swords-of-chaos player=empire"), "NOT_THEIR_SIDE");
  EXPECT_EQ(war.Try("cy", "assign-army army=swords-of-chaos player=chaos-2"), "REFEREE_ONLY");
  war.Do("referee", "assign-army army=swords-of-chaos player=chaos-2");
  EXPECT_THAT(war.Rows("commanders"), ElementsAre("swords-of-chaos | chaos | chaos-2"));

  const std::string roster =
      "roster army=swords-of-chaos units.0.name=Ogres units.0.models=4 units.0.points=400";
  EXPECT_EQ(war.Try("chaos", roster), "NOT_YOUR_ARMY");
  war.Do("cy", roster);
  war.Begin(4);
  EXPECT_EQ(war.Try("chaos", "move army=swords-of-chaos to=praag", {1}), "NOT_YOUR_ARMY");
  EXPECT_THAT(war.Choices("chaos", "move", "army"), Contains(HasSubstr("NOT_YOUR_ARMY")));
  war.Do("chaos", "move army=kurgan-horde to=kislev", {1});
  war.Do("referee for chaos", "move army=swords-of-chaos to=praag", {1});
  war.Do("referee", "assign-army army=swords-of-chaos");
  war.Do("chaos", "move army=swords-of-chaos to=praag", {1});
}

TEST(Commanders, TheArmyGoesBackToTheSideWhenTheyLeaveAndThePastStaysAmendable) {
  StormCampaign war;
  war.AddTeamMate("cy", "chaos");
  war.Do("chaos", "note text=Frist");
  const int64_t slip = TipOf(war);
  war.Do("referee", "assign-army army=swords-of-chaos player=chaos-2");
  war.Begin(3);
  war.Do("cy", "move army=swords-of-chaos to=praag", {1});
  v1::RevokeRequest leaving;
  leaving.set_member("chaos-2");
  Required(war.As("referee").Revoke(leaving));
  war.Do("chaos", "move army=swords-of-chaos to=praag", {1});
  EXPECT_EQ(TryToAmend(war, {Change(slip, "text=First")}), "OK");
}

TEST(Commanders, ATeamMateCannotTakeBackTheirOrderAndItOpensWhoeverIsLastReady) {
  ConquestCampaign realm({.hexes = {"0102"}, .armies = {"north army 0101 1000"}});
  realm.AddTeamMate("cy", "north");
  realm.Do("referee", "assign-army army=north-army player=north-2");
  realm.Begin();
  realm.Do("cy", "move army=north-army to=0102");
  realm.Do("north", "raise name=Guard at=0101 points=500");
  EXPECT_EQ(realm.Try("north", "move army=north-army to=0201"), "NOT_YOUR_ARMY");
  EXPECT_EQ(realm.Try("north", "cancel order=1"), "NOT_YOUR_ARMY");
  EXPECT_EQ(realm.Try("north", "cancel"), "NOT_YOUR_ARMY");
  EXPECT_THAT(realm.Rows("orders", "north"), Not(Contains(HasSubstr("lapse"))));
  for (const char* seat : {"east", "south", "west"}) realm.Do(seat, "ready");
  realm.DoWithServerDice("north", "ready");
  EXPECT_EQ(realm.At("north-army"), "0102");
}

}  // namespace
}  // namespace muster::test

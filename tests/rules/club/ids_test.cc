// An amendment changes no id, number or roll that belongs to another command.
#include "rules/club/fixture.h"

namespace muster::test {
namespace {

TEST(ClubIds, ARollKeepsItsDiceWhenOthersAreDroppedOrInsertedBeforeIt) {
  ClubCampaign club;
  const int64_t start = TipOf(club);
  club.DoWithServerDice("ash", "roll dice=4D100 why=Twice");
  const int64_t mistake = club.Head();
  club.DoWithServerDice("ash", "roll dice=4D100 why=Loot");
  const Lines loot = club.Rolls();
  Amend(club, {Drop(mistake)});
  EXPECT_EQ(club.Rolls(), loot);
  Amend(club,
        {Insert(start, "ash", "roll dice=D6 why=Forgotten", {3}), Insert(start, "", "next-round")});
  EXPECT_EQ(club.Rolls(), loot);
}

TEST(ClubIds, TheNextRollOrDrawIsNotTheOneThatWasDropped) {
  for (const char* line : {"roll dice=D6 why=Loot", "draw"}) {
    ClubCampaign club("decks = [{id='lands', cards=[{name='Mine', copies=6}]}]");
    club.Do("ash", line, {3});
    Amend(club, {Drop(club.Head())});
    EXPECT_EQ(club.Try("ash", line, {4}), "OK") << "other faces are refused for the same roll";
  }
}

TEST(ClubIds, AnAmendmentCannotClearOne) {
  ClubCampaign club;
  club.Play("ash", "birch", "ash");
  club.Amend(club.Head() - 1, "winner=birch id=");
  EXPECT_EQ(club.Record("birch"), "1 1 0 0 3");
}

TEST(ClubIds, APlayerCannotChooseOne) {
  ClubCampaign club;
  EXPECT_EQ(club.Try("ash", "roll dice=D6 why=Loot number=7", {1}), "ASSIGNED");
  EXPECT_EQ(club.Try("ash", "make kind=unit name=Guard id=birch-guard"), "ASSIGNED");
  EXPECT_EQ(club.Try("ash", "roll dice=D6 why=Loot number=1", {1}), "OK") << "that is the next";
}

TEST(ClubIds, ARefereeCannotChooseOneThatIsUsedOrMalformed) {
  ClubCampaign club;
  club.Do("referee", "roll dice=D6 why=Loot", {1});
  EXPECT_EQ(club.Try("referee", "roll dice=D6 why=Loot number=1", {1}), "ID_TAKEN");
  EXPECT_EQ(club.Try("referee", "make kind=unit name=Guard id=ash--guard"), "BAD_ID");
  EXPECT_EQ(club.Try("referee", "arrange side=ash opponent=birch id=final"), "BAD_ID");
  EXPECT_EQ(club.Try("referee", "add-player name=Elm id=ash"), "ID_TAKEN");
}

TEST(ClubIds, AThingKeepsItsIdWhenItsNameIsMendedOrANamesakeIsDropped) {
  ClubCampaign club("counters = [{id='xp', of='unit'}]");
  const int64_t start = TipOf(club);
  club.Do("ash", "make kind=unit name=Archers");
  const int64_t first = club.Head();
  club.Do("ash", "make kind=unit name=Archers");
  club.Do("ash", "add thing=ash-archers-2 counter=xp amount=5");
  Amend(club, {Drop(first), Change(first + 1, "name=Bowmen"),
               Insert(start, "ash", "make kind=unit name=Archers")});
  EXPECT_THAT(club.Keys("unit"), ElementsAre("ash-archers-2", "ash-archers-3"));
  EXPECT_EQ(club.Cell("unit", "ash-archers-2", "xp"), "5");
  EXPECT_EQ(club.Try("ash", "remove thing=Bowmen"), "OK");
}

TEST(ClubIds, APlayerKeepsTheirSeatWhenItsNameIsMended) {
  ClubCampaign club;
  club.Do("referee", "add-player name=Elmm");
  const int64_t added = club.Head();
  club.Do("referee", "award side=Elmm points=2 why=Paint");
  club.Amend(added, "name=Elm");
  EXPECT_EQ(club.Record("elmm"), "0 0 0 0 2");
}

TEST(ClubIds, ADrawKeepsItsCardWhenAnEarlierOneIsDropped) {
  ClubCampaign club("decks = [{id='lands', cards=[{name='Mine'}, {name='Mill'}, {name='Ford'}]}]");
  club.Do("ash", "draw", {1});
  const int64_t mistake = club.Head();
  club.Do("birch", "draw", {2});
  Amend(club, {Drop(mistake)});
  EXPECT_THAT(club.Told(), HasSubstr("The card is Mill."));
}

TEST(ClubIds, ARulingIsNotMovedToAnotherGameOfThosePlayers) {
  ClubCampaign club("territories = [{id='mill'}]");
  club.Do("referee", "arrange side=ash opponent=birch");
  const int64_t friendly = club.Head();
  club.Do("referee", "rule winner=birch");

  Amend(club, {Insert(friendly - 1, "", "arrange side=ash opponent=birch stake=mill")});
  EXPECT_THAT(club.OpenGames(), ElementsAre("ash-v-birch-2"));
  EXPECT_EQ(club.Cell("territory", "mill", "owner"), "");
  EXPECT_EQ(TryToAmend(club, {Drop(club.Head() - 1)}), "AMENDMENT_BLOCKED");
}

TEST(ClubIds, ABlockedAmendmentKeepsANewRollOfOtherDiceForItsNextPreview) {
  ClubCampaign club;
  const int64_t start = TipOf(club);
  club.DoWithServerDice("referee", "pair method=random");
  club.Do("referee", "award side=ash points=1 why=Paint");
  const int64_t awarded = club.Head();
  const std::vector<v1::Edit> edits = {Insert(start, "ash", "leave")};
  EXPECT_TRUE(Preview(club, edits).stopped());
  EXPECT_FALSE(SendEdits(club, edits, /*preview=*/false).ok());
  const v1::AmendResponse again = Preview(club, edits);
  EXPECT_FALSE(again.stopped());
  EXPECT_TRUE(again.blocked());
  Amend(club, {edits.front(), Drop(awarded)});
  EXPECT_THAT(Required(club.As("referee").Audit({})).report().faults(), IsEmpty());
}

TEST(ClubIds, NoPairingChangesWhenAnEarlierGameIsDropped) {
  for (const auto& [method, dice] : std::vector<std::pair<std::string, Faces>>{
           {"swiss", {}}, {"round-robin", {}}, {"random", {1, 3, 1}}}) {
    SCOPED_TRACE(method);
    ClubCampaign club;
    club.Play("ash", "damson", "draw");
    const int64_t confirmed = club.Head();
    club.Do("referee", "pair method=" + method, dice);
    const Lines announced = club.OpenGames();
    Amend(club, {Drop(confirmed - 1), Drop(confirmed)});
    EXPECT_EQ(club.OpenGames(), announced);
  }
}

}  // namespace
}  // namespace muster::test

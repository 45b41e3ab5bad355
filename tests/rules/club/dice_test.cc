// Formulas, tables and decks.
#include "rules/club/fixture.h"
#include "rules/kit/dice/formula.h"

namespace muster::test {
namespace {

TEST(DiceFormulas, ComeToWhatTheirFacesGive) {
  struct Case {
    const char* typed;
    Faces faces;
    int64_t total;
    int64_t least;
    int64_t most;
  };
  for (const Case& each : std::vector<Case>{{"2D6", {3, 4}, 7, 2, 12},
                                            {" d3 + 1", {3}, 4, 2, 4},
                                            {"2D6*10", {3, 4}, 70, 20, 120},
                                            {"D6×5+10", {2}, 20, 15, 40},
                                            {"(D6+2)x10", {2}, 40, 30, 80},
                                            {"D66", {5, 2}, 52, 11, 66},
                                            {"D666", {1, 2, 3}, 123, 111, 666},
                                            {"10-D6-D3", {6, 3}, 1, 1, 8},
                                            {"D100", {100}, 100, 1, 100}}) {
    SCOPED_TRACE(each.typed);
    const rules::DiceFormula formula = rules::DiceFormula::Parse(each.typed).value();
    size_t thrown = 0;
    EXPECT_EQ(formula.Roll([&](int) { return each.faces.at(thrown++); }), each.total);
    EXPECT_EQ(thrown, each.faces.size());
    EXPECT_EQ(formula.least(), each.least);
    EXPECT_EQ(formula.most(), each.most);
  }
}

TEST(DiceFormulas, RefuseWhatIsNoRollOrTooLarge) {
  for (const char* typed :
       {"", "7", "D", "2D6+", "(D6", "D6)", "2D6/2", "D6D6", "-D6", "2 6", "1 0D6"}) {
    EXPECT_EQ(AnswerOf(rules::DiceFormula::Parse(typed).status()), "BAD_DICE") << typed;
  }
  for (const char* typed :
       {"0D6", "D1", "D257", "101D6", "60D6+60D6", "D6*999999999", "99999999999999999999D6"}) {
    EXPECT_EQ(AnswerOf(rules::DiceFormula::Parse(typed).status()), "OUT_OF_RANGE") << typed;
  }
  EXPECT_EQ(AnswerOf(rules::DiceFormula::Parse(std::string(10'000, '(')).status()), "TOO_LONG");
}

constexpr char kTables[] = R"(
[[club.tables]]
id = "injury"
dice = "D66"
rows = [{up_to=16, text="Dead"}, {up_to=26, text="Leg wound", then="leg"}, {up_to=66, text="Unhurt"}]
[[club.tables]]
id = "leg"
dice = "D3"
rows = [{up_to=1, text="Roll again", then="leg"}, {up_to=3, gold=3}]
)";

TEST(ClubDice, ATableLeadsToATable) {
  ClubCampaign club(kTables);
  club.Do("ash", "roll table=injury why=Hans", {2, 1, 1, 2});
  EXPECT_EQ(club.Told("spectator"),
            "Ash rolls D66 on the injury table (Hans): 2, 1, making 21. Leg wound. Then D3 on the "
            "leg table: 1. Roll again. Then D3 on the leg table: 2. 3 gold.");
  club.Do("ash", "roll table=injury modifier=10", {6, 6});
  EXPECT_THAT(club.Told(), HasSubstr("making 76. Unhurt."));
  EXPECT_EQ(club.Try("ash", "roll table=leg", Faces(20, 1)), "OK")
      << "a chain stops after 20 rolls";
}

TEST(ClubDice, AfterARewindAnotherFormulaKeepsTheFacesThatWereSeen) {
  ClubCampaign club;
  const int64_t before = TipOf(club);
  club.DoWithServerDice("ash", "roll dice=2D6 why=Loot");
  const Lines seen = club.Rolls();
  EXPECT_FALSE(Undo(club, "ash").ok());
  club.RewindTo(before);
  club.DoWithServerDice("ash", "roll dice=D66+D3 why=Other");
  EXPECT_THAT(club.Rolls(), ElementsAre(seen[0], seen[1], testing::_));
}

TEST(ClubDecks, ACardStaysOutUntilTheDeckIsShuffled) {
  ClubCampaign club(
      "decks = [{id='lands', makes='unit', cards=[{name='Mine', copies=2}, {name='Mill'}]}]");
  club.Do("ash", "draw", {1});
  club.Do("birch", "draw", {2, 3});  // The second card is the Mine that is out.
  club.Do("cedar", "draw");
  EXPECT_THAT(club.Keys("unit"), ElementsAre("ash-mine-1", "birch-mill-2", "cedar-mine-3"));
  EXPECT_EQ(club.Try("ash", "draw deck=lands"), "DECK_EMPTY");
  EXPECT_EQ(club.TrySet("decks.lands.cards.0.copies=3"), "FIXED_SETTING");
  EXPECT_EQ(club.Try("ash", "shuffle"), "REFEREE_ONLY");
  club.Do("referee", "shuffle");
  EXPECT_EQ(club.Cell("decks", "lands", "left"), "3");
}

TEST(ClubDecks, OnlyItsDrawerSeesACardThatIsFaceDownAndNobodySeesTheDie) {
  ClubCampaign club("decks = [{id='plots', face_down=true, cards=[{name='Spy'}, {name='Bribe'}]}]");
  club.Do("referee", "draw side=ash", {2});
  EXPECT_EQ(club.Told("ash"), "Ash draws from the plots deck. The card is Bribe.");
  EXPECT_EQ(club.Told("birch"), "Ash draws from the plots deck.");
  EXPECT_THAT(club.Rolls("ash"), IsEmpty());
  club.Do("birch", "draw");
  EXPECT_FALSE(Undo(club, "birch").ok());
}

}  // namespace
}  // namespace muster::test

// Ten players, five turns, and the troubles of a real season, through the real programs. The totals
// that are expected are worked out from docs/rules/.
#include <map>

#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using absl::StrCat;
using ::testing::ContainsRegex;
using ::testing::SizeIs;

class UntidySeason : public Club {
 protected:
  void Join(const std::string& name, const std::string& seat) {
    Invite(players_.try_emplace(name, Someone(name)).first->second, StrCat(seat, " --name ", name));
  }

  const Person& Player(const std::string& name) const { return players_.at(name); }

  // The number of its entry.
  int64_t Do(const std::string& name, const std::string& command) const {
    Player(name).Run("muster status");
    return EntryIn(Player(name).Run("muster do " + command));
  }

  std::string Referee(const std::string& command) const {
    organiser_.Run("muster status");
    return organiser_.Run("muster " + command);
  }

  std::string Correct(const std::string& command) const {
    return Referee(command + " --reason 'As agreed' --yes");
  }

  // Each side gets 2 CP, and Chaos goes first.
  int64_t Begin() const { return EntryIn(Referee("do begin-turn --dice 1,1,1,1,6,1")); }

  void Gather() {
    organiser_.Run(
        "muster new 'Long Season' --preset storm-of-chaos --with reserves "
        "--set physical_dice=anyone");
    for (const char* name : {"Ada", "Cy", "Eve", "Gus", "Ivy"}) Join(name, "chaos");
    for (const char* name : {"Ben", "Dot", "Fay", "Hal"}) Join(name, "empire");
    Referee("do assign-army army=kurgan-horde player=Cy");
    Do("Ben", "rename-side side=empire name='the Free Cities'");
  }

  void PlayWeek1WithAMistypedDie() {
    Begin();
    ExpectFailure(Player("Ada"), "muster do move army=kurgan-horde to=kislev", 1,
                  HasSubstr("only Cy or a referee"));
    Do("Ada", "move army=swords-of-chaos to=middle-mountains --dice 4");
    Do("Fay", "pass");
    mistyped_die_ = Do("Cy", "move army=kurgan-horde to=kislev --dice 1");
    Do("Hal", "pass");
    Do("Ada", "pass");
  }

  void PlayWeek2WithAWrongReport() {
    Begin();
    Do("Ada", "move army=swords-of-chaos to=middenheim --dice 5");
    Do("Ben", "pass");
    Do("Gus", "pass");
    report_ = Do("Eve",
                 "report battle=middenheim winner=chaos losses.0.army=middenlanders "
                 "losses.0.points=600");
    confirmation_ = Do("Dot", "confirm battle=middenheim");
    retreat_ = Do("Dot", "retreat army=middenlanders to=altdorf --dice 5");
  }

  void PlayWeek3WithALatePlayerAndAnUnplayedBattle() {
    week3_ = Begin();
    Join("Jo", "empire");
    Correct("override add-army name='Free Company' side=empire at=talabheim");
    Correct("override add-army name=Raiders side=chaos at=hel-fenn");
    Referee("do assign-army army=free-company player=Jo");
    Do("Jo", "rename-army army=free-company name=\"Jo's Rangers\"");
    Do("Gus", "roll dice=2D6 why='Plague in Nuln' --dice 3,4");
    Do("Gus", "note text='No plague this week'");
    Do("Ivy", "move army=raiders to=talabheim --dice 4");
    Do("Jo", "pass");
    Do("Ivy", "pass");
    const std::string before = Referee("table battles");
    Referee("do move-deadline battle=talabheim days=40");
    EXPECT_NE(Referee("table battles"), before);
    Referee("do carry-over battle=talabheim");
  }

  void PlayWeek4AndCallTheBattleOff() {
    Begin();
    Do("Ada", "pass");
    Do("Ben", "pass");
    Referee("do void-battle battle=talabheim");
    EXPECT_THAT(Referee("table armies"), ContainsRegex("Raiders[^\n]*Hel Fenn[^\n]*[Ff]it"));
    Correct("override add-territory name=Mordheim kind=wild defence=1 from=nuln difficulty=4");
    Correct("override add-module module=casualties");
    Do("Jo", "roster army=free-company units.0.name=Archers units.0.models=20 units.0.points=200");
  }

  void MendTheLossesFromTheStatement() {
    ASSERT_EQ(organiser_.Balance("army:middenlanders"), 1400);
    Player("Dot").Run(StrCat("muster dispute open --entry ", report_, " 'I won, and lost 60'"));
    EXPECT_THAT(Player("Dot").Run("muster statement army:middenlanders"),
                HasSubstr(StrCat("[from #", report_, "]")));
    ExpectFailure(organiser_,
                  StrCat("muster amend ", confirmation_, " losses.0.points=60 --reason x"), 1,
                  HasSubstr(StrCat("muster amend ", report_)));
    ExpectFailure(organiser_, StrCat("muster amend ", report_, " losses.0.points=600 --reason x"),
                  1, HasSubstr("nothing"));

    const std::string before = Referee("digest");
    Correct(StrCat("amend ", report_, " losses.0.points=60"));
    EXPECT_EQ(organiser_.Balance("army:middenlanders"), 1940);
    EXPECT_THAT(Referee("undo"), HasSubstr(StrCat("amended #", report_)));
    EXPECT_EQ(Referee("digest"), before);
    EXPECT_THAT(Referee("bulletin --turn 2"), Not(HasSubstr("amended")));
  }

  void InsertTheForgottenPurchase() {
    Correct(StrCat("amend --insert-after ", week3_,
                   " resupply army=middenlanders points=50 --as empire"));
    EXPECT_EQ(Referee("balance army:middenlanders --turn 2"), "1400\n");
    EXPECT_EQ(Referee("balance army:middenlanders --turn 3"), "1450\n");
  }

  // The other side now has to retreat, so `muster` asks for that, and drops the old retreat.
  void ChangeTheWinner() {
    const Outcome asked = organiser_.Converse(
        StrCat("muster amend ", report_, " winner=empire losses.0.points=60 --reason 'Dot won'"),
        {"y", "middle-mountains", "5", "y", "y"});
    ASSERT_EQ(asked.exit, 0) << asked;
    EXPECT_THAT(asked.out, HasSubstr(StrCat("Drop #", retreat_, "?")));
    const int64_t amendment = EntryIn(asked.out.substr(asked.out.rfind("Written as")));
    ExpectFailure(organiser_, "muster dispute rule 1 Upheld --correction 3", 1,
                  HasSubstr("correction"));
    Referee(StrCat("dispute rule 1 Upheld --correction ", amendment));
  }

  std::map<std::string, Person> players_;
  int64_t mistyped_die_ = 0;
  int64_t report_ = 0;
  int64_t confirmation_ = 0;
  int64_t retreat_ = 0;
  int64_t week3_ = 0;
};

TEST_F(UntidySeason, IsMendedWithoutTypingAnythingAgain) {
  Gather();
  PlayWeek1WithAMistypedDie();
  PlayWeek2WithAWrongReport();
  PlayWeek3WithALatePlayerAndAnUnplayedBattle();
  PlayWeek4AndCallTheBattleOff();
  Begin();
  ASSERT_THAT(players_, SizeIs(10));
  ASSERT_FALSE(HasFailure());

  MendTheLossesFromTheStatement();
  InsertTheForgottenPurchase();
  ChangeTheWinner();
  Correct(StrCat("amend ", mistyped_die_, " --dice 5"));

  EXPECT_THAT(Referee("table armies"), AllOf(ContainsRegex("Kurgan Horde[^\n]*Kislev"),
                                             ContainsRegex("Swords of Chaos[^\n]*Middle Mountains"),
                                             ContainsRegex("Middenlanders[^\n]*Middenheim"),
                                             ContainsRegex("Jo's Rangers[^\n]*Talabheim")));
  EXPECT_EQ(organiser_.Balance("army:middenlanders"), 2000 - 60 + 50);
  // Altdorf pays 75 and Middenheim 125, for five turns.
  EXPECT_EQ(organiser_.Balance("reserve:empire"), 1000 + (5 * 200) - 50);
  // Erengrad and Karak Kadrin likewise. The Middle Mountains pay 15 from turn 2, and Hel Fenn in 5.
  EXPECT_EQ(organiser_.Balance("reserve:chaos"), 1000 + (5 * 200) + (4 * 15) + 15);
  EXPECT_THAT(Player("Jo").Run("muster table rosters"), HasSubstr("Archers"));
  EXPECT_THAT(Referee("dispute list --open"), Not(HasSubstr("dispute-1")));

  Player("Dot").Run("muster rename member me Dorothy");
  Referee("rename campaign 'The Longest Season'");
  EXPECT_THAT(
      Player("Hal").Run("muster table players"),
      AllOf(ContainsRegex("Dorothy\t[^\t]*\t1\t1\t0\t0"), ContainsRegex("Eve\t[^\t]*\t1\t0\t0\t1"),
            ContainsRegex("Jo\t[^\t]*\t0\t0\t0\t0")));
  EXPECT_THAT(Player("Hal").Run("muster log --member Gus"),
              AllOf(HasSubstr("Plague in Nuln"), HasSubstr("No plague"), Not(HasSubstr("Kislev"))));
  EXPECT_THAT(Player("Hal").Run("muster log"),
              AllOf(HasSubstr("The Free Cities pass"), Not(HasSubstr("Cities passes")),
                    Not(HasSubstr("Cities's")), Not(ContainsRegex("\t(chaos|empire)-[0-9]"))));
  EXPECT_THAT(Player("Hal").Run("muster status"), HasSubstr("The Longest Season"));

  // Four territories against two.
  EXPECT_THAT(Correct("override end-campaign"), HasSubstr("Chaos wins"));
  EXPECT_THAT(Referee("table standings"), ContainsRegex("Chaos\t4\t.*Free Cities\t2\t"));
  Player("Hal").Run("muster audit");
  EXPECT_THAT(Referee("dice verify"), HasSubstr("typed in"));
  EXPECT_THAT(Referee(StrCat("show ", retreat_)), HasSubstr("typed by Dorothy"));
}

TEST_F(Club, APlayingRefereeCannotSwapTheirTypedDieForTheServers) {
  organiser_.Run("muster new War --preset storm-of-chaos");
  Invite(ben_, "referee --plays chaos --name Ben");
  BeginTurn();
  const int64_t move =
      EntryIn(organiser_.Run("muster do move army=swords-of-chaos to=praag --as chaos --dice 1"));
  const std::string preview =
      ben_.Run(StrCat("muster amend ", move, " --drop --reason x --and '--insert-after ", move - 1,
                      " move army=swords-of-chaos to=kislev'"));
  EXPECT_THAT(preview, HasSubstr("to Kislev: rolled 1"));
}

}  // namespace
}  // namespace muster::e2e

// The same commands for a person at a terminal, and for a script in a pipe.
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/util/json_util.h"

namespace muster::e2e {
namespace {

class Playing : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StartCampaign("--with reserves,casualties");
    BeginTurn();
  }
};

using Terminal = Playing;
using Pipe = Playing;

TEST_F(Terminal, AsksForMissingFieldsAndDice) {
  const Outcome outcome =
      ada_.Converse("muster do move --dice ask", {"Swords of Chaos", "prag", "praag", "9", "4"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("praag: 1 CP, needs 3+ (67%)"), HasSubstr("Try: praag"),
                    HasSubstr("Type 1 face from 1 to 6."), HasSubstr("rolled 4, needed 3")));
}

TEST_F(Terminal, AsksForRowsUntilThereAreEnough) {
  std::map<std::string, std::string> answers = {{"army> ", "1"},
                                                {"units.0.name> ", "Marauders"},
                                                {"units.0.models> ", "12"},
                                                {"units.0.points> ", "240"},
                                                {"Add a row to units? [y/N] ", "y"},
                                                {"units.1.name> ", "Ogres"},
                                                {"units.1.models> ", "3"},
                                                {"units.1.points> ", "150"}};
  const auto roster = ada_.Start("muster do roster", Process::Wiring::kTerminal);
  // Each answer is given once, and every other question gets a bare Enter.
  for (int asked = 0; asked < 100 && roster->AwaitPrompt(); ++asked) {
    roster->Type(std::exchange(answers[LinesOf(roster->so_far().out).back()], "") + "\n");
  }
  const Outcome outcome = roster->Finish();
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(ada_.Run(absl::StrCat("muster show ", ada_.Head())),
              HasSubstr("units.0.name=Marauders units.0.models=12 units.0.points=240 "
                        "units.1.name=Ogres units.1.models=3 units.1.points=150\n"));
}

TEST_F(Terminal, TheEndOfInputCancels) {
  const int64_t head = ada_.Head();
  EXPECT_EQ(ada_.Converse("muster do move").exit, 1);
  EXPECT_EQ(ada_.Head(), head);
}

TEST_F(Terminal, ACorrectionIsPreviewedAndAsked) {
  const std::string gift = "muster adjust reserve:chaos 50 --reason Gift";
  EXPECT_EQ(organiser_.Converse(gift, {""}).exit, 1);
  EXPECT_EQ(ada_.Balance("reserve:chaos"), 1200);
  const Outcome outcome = organiser_.Converse(gift, {"y"});
  EXPECT_THAT(outcome.out, HasSubstr("reserve:chaos   1,200  1,250     +50\n"));
  EXPECT_EQ(ada_.Balance("reserve:chaos"), 1250);
}

TEST_F(Terminal, APreviewIsNotConfirmedOnceSomeoneHasPlayed) {
  const auto rewind =
      organiser_.Start("muster rewind --to-turn 1 --reason Again", Process::Wiring::kTerminal);
  ASSERT_TRUE(rewind->AwaitPrompt());
  const int64_t played = EntryIn(ada_.Run("muster do pass"));
  EXPECT_EQ(rewind->Finish({"y"}).exit, 1);
  EXPECT_EQ(ada_.Head(), played);
  ExpectFailure(organiser_,
                absl::StrCat("muster rewind --to 1 --reason Again --yes --head ", played - 1), 1,
                HasSubstr("Refused"));
}

TEST_F(Terminal, HasColourUnlessToldNotTo) {
  EXPECT_THAT(ada_.Converse("NO_COLOR= muster log").out, HasSubstr("\x1b["));
  EXPECT_THAT(ada_.Converse("NO_COLOR=1 muster log").out, Not(HasSubstr("\x1b")));
  EXPECT_THAT(ada_.Run("NO_COLOR= muster log"), Not(HasSubstr("\x1b")));
}

TEST_F(Terminal, AlignsByDisplayWidth) {
  organiser_.Run(
      "muster invite spectator --name 武田信玄 && muster invite referee --name Zoe\u0308");
  EXPECT_EQ(ada_.Converse("muster members | cat; muster members").out,
            ada_.Run("muster members") +
                "MEMBER     ROLE       SEAT    NAME      TOKEN\n"
                "chaos      player     chaos   Ada       valid\n"
                "empire     player     empire  Ben       valid\n"
                "spectator  spectator          武田信玄  valid\n"
                "referee    referee            Zoe\u0308       valid\n");
}

TEST_F(Terminal, TheMapNamesEveryPlaceAndArmyAtAnyWidth) {
  for (const int columns : {40, 80, 200}) {
    const std::string map = ada_.Converse(absl::StrCat("stty cols ", columns, "; muster map")).out;
    for (const char* label :
         {"Altdorf", "Drakenhof", "Erengrad", "Hel Fenn", "Karak Kadrin", "Kislev", "Marienburg",
          "Middenheim", "Middle Mountains", "Nuln", "Praag", "Talabheim", "Vanhaldenschlosse",
          "swords-of-chaos", "kurgan-horde", "reikland", "middenlanders"}) {
      EXPECT_THAT(map, HasSubstr(label)) << columns << " columns";
    }
  }
}

TEST_F(Pipe, EveryReadingCommandPrintsJson) {
  ada_.Run("muster dispute open --turn 1 $'Two \"lines\"\\nand a \\\\'");
  for (const char* command : {"actions",
                              "audit",
                              "balance cp:chaos",
                              "campaigns",
                              "dice report",
                              "dice verify",
                              "diff 1",
                              "digest",
                              "dispute list",
                              "dispute show 1",
                              "head",
                              "log",
                              "map",
                              "members",
                              "preset storm-of-chaos",
                              "presets",
                              "replay",
                              "reserves",
                              "settings",
                              "show 1",
                              "statement cp:chaos",
                              "status",
                              "table",
                              "table armies"}) {
    google::protobuf::Struct parsed;
    const std::string json = ada_.Run(absl::StrCat("muster ", command, " --json"));
    EXPECT_TRUE(google::protobuf::util::JsonStringToMessage(json, &parsed).ok()) << command << json;
    EXPECT_FALSE(parsed.fields().empty()) << command;
  }
}

TEST_F(Pipe, JsonAndCsvHaveIdsPlainNumbersAndZeros) {
  EXPECT_THAT(ada_.Run("muster balance cp:chaos --turn 0 --json"),
              HasSubstr(R"("amount":0,"unit":"cp")"));
  EXPECT_THAT(ada_.Run("muster table armies --json"),
              AllOf(HasSubstr(R"("id":"swords-of-chaos")"), HasSubstr(R"("points":2000)")));
  EXPECT_THAT(ada_.Run("muster table armies --format csv"),
              HasSubstr("swords-of-chaos,chaos,erengrad,fit,2000"));
  EXPECT_THAT(ada_.Run("muster head --json"),
              ::testing::MatchesRegex(R"(\{"number":[0-9]+,"hash":"[0-9a-f]{64}"\}.)"));
}

TEST_F(Pipe, CsvHoldsNoFormula) {
  organiser_.Run("muster invite spectator --name '=SUM(1,\"2\")'");
  EXPECT_THAT(ada_.Run("muster members --format csv"), HasSubstr(R"x(,"'=SUM(1,""2"")",)x"));
}

TEST_F(Pipe, ANoteCannotPassForAnEntry) {
  const std::string printed = ada_.Run("muster do pass --note $'Hm\\n#99  Chaos wins'");
  EXPECT_THAT(printed, HasSubstr("#99"));
  EXPECT_THAT(printed + ben_.Run("muster log; muster replay"), Not(HasSubstr("\n#99")));
}

TEST_F(Pipe, TheRefereeChangesTheGameAndTakesItBack) {
  const std::string before = ada_.Run("muster digest");
  const int64_t head = ada_.Head();
  organiser_.Run("muster override set-owner territory=praag owner=empire --reason Ceded --yes");
  organiser_.Run("muster set army_points=2500 --reason Agreed --yes");
  EXPECT_THAT(ada_.Run(absl::StrCat("muster diff ", head)),
              HasSubstr("territories praag owner\t-\tThe Empire\n"));
  EXPECT_THAT(ada_.Run("muster settings"), HasSubstr("army_points = 2500"));
  const std::string after = ada_.Run("muster digest");

  organiser_.Run("muster undo && muster undo");
  EXPECT_EQ(ada_.Run("muster digest"), before);
  organiser_.Run("muster redo && muster redo");
  EXPECT_EQ(ada_.Run("muster digest"), after);
}

TEST_F(Pipe, ALongLogComesWhole) {
  std::string sheet;
  for (int turn = 0; turn < 150; ++turn)
    sheet += "pass --as chaos\npass --as empire\nbegin-turn --dice 1,1,1,1,6,1\n";
  Overwrite(folder_ / "years.txt", sheet);
  organiser_.Run("muster do --file years.txt");
  EXPECT_GT(ada_.Head(), 450);
  EXPECT_EQ(LinesOf(ada_.Run("muster log")).size(), 1 + ada_.Head());
}

TEST_F(Pipe, HelpListsTheCampaignsOwnVerbs) {
  EXPECT_THAT(ada_.Run("muster do --help"),
              AllOf(HasSubstr("move army= to= [free=]"), HasSubstr("resupply army= points="),
                    Not(HasSubstr("set-owner"))));
  EXPECT_THAT(organiser_.Run("muster override --help"), HasSubstr("set-owner territory="));
  EXPECT_THAT(ada_.Run("muster do move army=kurgan-horde --help"), HasSubstr("needs 4+ (50%)"));
  EXPECT_THAT(Someone("stranger").Run("muster do --help --server " + address_),
              HasSubstr("not logged in"));
}

TEST_F(Pipe, ARosterReachesItsOwnSeatAndTheRefereeOnly) {
  const int64_t entry =
      EntryIn(ada_.Run("muster do roster army=swords-of-chaos units.0.name=Hellcannon "
                       "units.0.models=1 units.0.points=270"));
  const std::string read = absl::StrCat("muster show ", entry);
  EXPECT_THAT(organiser_.Run(read), HasSubstr("Hellcannon"));
  EXPECT_THAT(ada_.Run(read), HasSubstr("Hellcannon"));
  EXPECT_THAT(organiser_.Run(read + " --as empire"), Not(HasSubstr("Hellcannon")));
  for (const char* command : {"log", "replay", "table", "diff 1"}) {
    EXPECT_THAT(ben_.Run(absl::StrCat("muster ", command, " --json")), Not(HasSubstr("ellcannon")));
  }
}

}  // namespace
}  // namespace muster::e2e

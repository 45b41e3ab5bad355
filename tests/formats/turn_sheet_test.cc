#include "formats/tables/turn_sheet.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formats/findings.h"
#include "muster/refusal.h"
#include "muster/reserves/v1/reserves.pb.h"
#include "muster/storm/v1/settings.pb.h"

namespace muster {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Refuses the first order that goes to `nowhere`, as the ledger words it.
absl::StatusOr<v1::SubmitResponse> RefuseNowhere(const v1::SubmitRequest& batch) {
  EXPECT_TRUE(batch.validate_only());
  for (int i = 0; i < batch.submissions_size(); ++i) {
    const auto& fields = batch.submissions(i).order().arguments();
    if (std::ranges::count(fields, "nowhere", &v1::Argument::value) == 0) continue;
    return Unknown("UNKNOWN_NAME", "no such place")
        .Field("to")
        .Prefix(batch.submissions_size() > 1 ? absl::StrCat("command ", i + 1, ": ") : "");
  }
  return v1::SubmitResponse();
}

v1::ReadTurnSheetResponse OrdersIn(const std::string& csv) {
  v1::Settings settings;
  settings.add_sections()->PackFrom(storm::v1::Settings());
  settings.add_sections()->PackFrom(reserves::v1::Settings());
  v1::ReadTurnSheetRequest request;
  request.mutable_file()->set_content(csv);
  request.set_seat("empire");
  return ReadTurnSheet(request, settings, RefuseNowhere);
}

TEST(ReadTurnSheet, GivesEachRowItsSeatFieldsAndDice) {
  const auto read = OrdersIn(
      "Turn 3\nPlayer;Action;Side;Army;Points;Dice;Notes\n"
      "A;Begin turn;referee;;;4,2 6;\n\nB;resupply;;Reikland;1.000;;\"Two\nlines\"\n");
  ASSERT_THAT(read.rows(), ElementsAre(3, 5));
  EXPECT_EQ(read.submissions(0).ShortDebugString(),
            R"(order { verb: "begin-turn" seat: "referee" } dice: 4 dice: 2 dice: 6)");
  EXPECT_EQ(read.submissions(1).ShortDebugString(),
            R"(order { verb: "resupply" arguments { key: "army" value: "Reikland" } )"
            R"(arguments { key: "points" value: "1000" } seat: "empire" } note: "Two\nlines")");
  EXPECT_THAT(read.findings().notes(), ElementsAre("column A (Player) is not read"));
}

TEST(ReadTurnSheet, ListsEveryFaultAndGivesNoOrder) {
  const auto read =
      OrdersIn("verb,army,to,dice\nmove,a,nowhere,\nmvoe,,,\npass,a,,four\nmove,a,nowhere,\n");
  EXPECT_THAT(FaultsOf(read.findings()),
              ElementsAre("row 2, column C (to): no such place",
                          HasSubstr("row 3, column A (verb): there is no verb"),
                          HasSubstr("row 4, column B (army): pass has no such field"),
                          HasSubstr("row 4, column D (dice): \"four\" is not"),
                          "row 5, column C (to): no such place"));
  EXPECT_THAT(read.submissions(), ElementsAre());
}

TEST(ReadTurnSheet, NeverPassesOverRealDice) {
  for (const char* columns : {"D6\npass,4", "Die roll\npass,4", "dices\npass,4 2", "D100\npass,57",
                              "Würfel\npass,4 2", "dice,Die 2\npass,4,2"}) {
    const auto read = OrdersIn(absl::StrCat("verb,", columns, "\n"));
    EXPECT_THAT(FaultsOf(read.findings()), ElementsAre(HasSubstr("seems to hold dice"))) << columns;
    EXPECT_THAT(read.submissions(), ElementsAre());
  }
  EXPECT_THAT(OrdersIn("#,Turn,verb\n1,3,pass\n").rows(), ElementsAre(2));
}

TEST(ReadTurnSheet, TakesNoPartOfANumberForANote) {
  EXPECT_THAT(FaultsOf(OrdersIn("verb,army,points,note\nresupply,a,1,500\n").findings()),
              ElementsAre(HasSubstr("row 2, column D (note): \"500\" may be the end")));
}

TEST(ReadTurnSheet, NeedsVerbsAndOrders) {
  EXPECT_THAT(FaultsOf(OrdersIn("seat,army\nchaos,a\n").findings()),
              ElementsAre("row 1: there is no column headed verb"));
  EXPECT_THAT(FaultsOf(OrdersIn("seat,verb\n").findings()), ElementsAre("it has no orders"));
}

}  // namespace
}  // namespace muster

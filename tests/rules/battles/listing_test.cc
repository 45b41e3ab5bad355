// A side with no losses may have listed wounds, or nothing. Its rivals cannot tell which.

#include "muster/ledger.h"
#include "rules/modules/fixture.h"
#include "support/requests.h"

namespace muster::test {
namespace {

TEST(WhetherFallenAreListed, ShowsInNoPreviewBatchOrUndo) {
  for (const std::string fallen : {"", " fallen.0.unit=general fallen.0.wounds=2"}) {
    SCOPED_TRACE(fallen);
    BattleSeries field({"name=General models=1 points=90 role=character wounds=3"}, "casualties",
                       "physical_dice=referee");
    field.Do("empire", "report battle=altdorf winner=draw" + fallen);
    const Session chaos = field.As("chaos");
    v1::SubmitRequest request;
    *request.add_submissions()->mutable_order() = OrderFrom("chaos", "confirm battle=altdorf");
    request.set_validate_only(true);
    EXPECT_TRUE(Required(chaos.Submit(request)).stopped());

    *request.add_submissions()->mutable_order() =
        OrderFrom("chaos", "retreat army=swords-of-chaos to=nuln");
    EXPECT_EQ(AnswerOf(chaos.Submit(request).status()), "NOT_LAST_IN_BATCH");

    field.DoWithServerDice("chaos", "confirm battle=altdorf");
    v1::RewindRequest undo;
    undo.set_undo(true);
    EXPECT_FALSE(chaos.Rewind(undo).ok());
  }
}

}  // namespace
}  // namespace muster::test

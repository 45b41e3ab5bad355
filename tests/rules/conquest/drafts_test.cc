// Sealed orders before they are sent, and what corrections do to them.

#include "muster/ledger.h"
#include "rules/conquest/fixture.h"
#include "support/requests.h"

namespace muster::test {
namespace {

class Drafts : public testing::Test {
 protected:
  Drafts() { realm_.Begin(); }

  // Each of `lines` is a command of the North's.
  static v1::SubmitRequest Batch(const Lines& lines, const std::string& id = "") {
    v1::SubmitRequest request;
    request.set_request_id(id);
    for (const std::string& line : lines) {
      *request.add_submissions()->mutable_order() = OrderFrom("north", line);
    }
    return request;
  }

  static std::string Resupply(int points) {
    return absl::StrCat("resupply army=north-army points=", points);
  }

  absl::StatusOr<v1::RewindResponse> Step(const std::string& who, bool undo) const {
    v1::RewindRequest request;
    undo ? request.set_undo(true) : request.set_redo(true);
    return realm_.As(who).Rewind(request);
  }
  Answer Undo(const std::string& who) const { return AnswerOf(Step(who, true).status()); }
  Answer Redo(const std::string& who) const { return AnswerOf(Step(who, false).status()); }

  Answer AmendOrder(int64_t entry, int order, const std::string& changes) const {
    v1::AmendRequest request;
    request.set_entry(entry);
    request.set_order(order);
    request.set_drop(changes.empty());
    *request.mutable_changes() = ArgumentsFrom(changes);
    request.set_reason("a slip");
    return AnswerOf(realm_.As("referee").Amend(request).status());
  }

  void AllButTheWestAreReady() {
    for (const char* seat : {"north", "east", "south"}) realm_.Do(seat, "ready");
  }

  ConquestCampaign realm_{{.hexes = {"0102", "0111"}}};
};

TEST_F(Drafts, WriteNoEntryUntilReadyWritesOne) {
  const int64_t head = Required(realm_.As("east").GetHead({})).head().number();
  realm_.Do("north", Resupply(1));
  realm_.Move("north-army", "0102");
  EXPECT_TRUE(realm_.LastEntry("north").draft());
  EXPECT_THAT(realm_.Told("north"), HasSubstr("seals order 2"));
  EXPECT_EQ(Required(realm_.As("east").GetHead({})).head().number(), head);

  realm_.Do("north", "ready");
  EXPECT_EQ(realm_.Head(), head + 1);
  EXPECT_EQ(realm_.LastEntry("north").orders(1).verb(), "move");
  EXPECT_THAT(realm_.LastEntry("east").orders(), IsEmpty());
  EXPECT_EQ(realm_.Told("east"), "The North is ready.");
}

TEST_F(Drafts, SurviveARestartAndSoDoesARetry) {
  const v1::SubmitRequest request = Batch({Resupply(100)}, "once");
  const std::string first = Required(realm_.As("north").Submit(request)).DebugString();
  realm_.Restart();
  EXPECT_EQ(Required(realm_.As("north").Submit(request)).DebugString(), first);
  EXPECT_EQ(AnswerOf(realm_.As("north").Submit(Batch({Resupply(5)}, "once")).status()),
            "REQUEST_ID_REUSED");
  v1::FindRequestRequest find;
  find.set_id("once");
  EXPECT_TRUE(Required(realm_.As("north").FindRequest(find)).entries(0).draft());
  EXPECT_FALSE(Required(realm_.As("east").FindRequest(find)).found());
  realm_.Close();
  EXPECT_EQ(realm_.Points("north-army"), 3100);
}

TEST_F(Drafts, AreUntouchedByAPreviewOrARefusedBatch) {
  v1::SubmitRequest preview = Batch({Resupply(1)});
  preview.set_validate_only(true);
  Required(realm_.As("north").Submit(preview));
  EXPECT_FALSE(realm_.As("north").Submit(Batch({Resupply(1), Resupply(99'999)})).ok());
  EXPECT_THAT(realm_.Rows("orders", "north"), IsEmpty());
}

TEST_F(Drafts, ABatchThatEndsWithReadyIsOneEntry) {
  const auto reply =
      Required(realm_.As("north").Submit(Batch({Resupply(1), Resupply(2), "ready"})));
  ASSERT_EQ(reply.entries_size(), 1);
  EXPECT_EQ(reply.entries(0).orders_size(), 2);
}

TEST_F(Drafts, WakeOnlyTheWatchersWhoMaySeeThem) {
  int wakes = 0;
  const auto own = Required(realm_.As("north").Watch({}, [&] { ++wakes; }));
  const auto rival = Required(realm_.As("east").Watch({}, nullptr));
  realm_.Do("north", Resupply(1));
  EXPECT_EQ(wakes, 1);
  EXPECT_TRUE(own->DraftChanged());
  EXPECT_FALSE(own->DraftChanged());
  EXPECT_FALSE(rival->DraftChanged());
}

TEST_F(Drafts, TakeNoFileAndAreBounded) {
  v1::SubmitRequest request = Batch({Resupply(1)});
  request.mutable_submissions(0)->add_files()->set_name("map.txt");
  EXPECT_EQ(AnswerOf(realm_.As("north").Submit(request).status()), "FILE_WITH_ORDER");

  // 13 notes of 19,000 bytes are within 256 KiB, and 14 are not.
  request = Batch({Resupply(1)});
  request.mutable_submissions(0)->set_note(std::string(19'000, 'x'));
  for (int i = 0; i < 13; ++i) Required(realm_.As("north").Submit(request));
  EXPECT_EQ(AnswerOf(realm_.As("north").Submit(request).status()), "DRAFT_FULL");
  realm_.Do("north", "cancel");
  Required(realm_.As("north").Submit(request));
}

TEST_F(Drafts, ComeBackWhenReadyIsUndone) {
  realm_.Do("north", Resupply(1));
  realm_.Do("north", "ready");
  EXPECT_EQ(Undo("north"), "OK");
  EXPECT_EQ(realm_.Rows("orders", "north").size(), 1);
  realm_.Do("north", Resupply(2));
  EXPECT_EQ(Redo("north"), "DRAFT_ORDER");
  realm_.Close();
  EXPECT_EQ(realm_.Points("north-army"), 3003);
}

TEST_F(Drafts, AnUndoDoesNotReachPastOneToAnEarlierEntry) {
  realm_.Do("north", "ready");
  realm_.Do("north", "unready");
  realm_.Do("north", Resupply(1));
  EXPECT_EQ(Undo("north"), "DRAFT_ORDER");
  v1::OpenDisputeRequest aside;
  aside.mutable_subject()->set_turn(1);
  aside.set_text("why?");
  Required(realm_.As("west").OpenDispute(aside));
  EXPECT_EQ(Undo("north"), "DRAFT_ORDER");
}

TEST_F(Drafts, AreNotVoidedByARivalsUndo) {
  realm_.Close();
  realm_.Do("north", "begin-turn");
  EXPECT_EQ(Undo("north"), "PLAYED_SINCE") << "or the answer would tell that none was drafted";
  realm_.Do("east", "resupply army=east-army points=1");
  EXPECT_EQ(Undo("north"), "PLAYED_SINCE");
  EXPECT_EQ(realm_.Rows("orders", "east").size(), 1);
}

TEST_F(Drafts, ReadyIsRefusedIfTheirPhaseHasBeenBegunAgainUnseen) {
  realm_.Do("north", Resupply(1));
  const int64_t seen = realm_.Head();
  realm_.RewindTo(1);
  realm_.Begin();
  const Answer blind = realm_.TryAsOf(seen, "north", "ready");
  EXPECT_EQ(blind, "REPLACED");
  EXPECT_THAT(blind.sentence, HasSubstr("begun the orders of turn 1 again"));
  EXPECT_EQ(realm_.TryAsOf(realm_.Head(), "north", "ready"), "OK");
}

TEST_F(Drafts, AreVoidWithTheirTurn) {
  realm_.Do("north", Resupply(1));
  realm_.RewindTo(1);
  realm_.Begin();
  EXPECT_THAT(realm_.Rows("orders", "north"), IsEmpty());
}

TEST_F(Drafts, OutlastAnAmendmentOfAnEarlierTurn) {
  realm_.Do("north", Resupply(1));
  realm_.Do("north", "ready");
  const int64_t ready = realm_.Head();
  realm_.Close();
  realm_.Begin();
  realm_.Do("north", Resupply(20));
  const int64_t seen = realm_.Head();
  realm_.Amend(ready, "points=300");
  EXPECT_EQ(realm_.TryAsOf(seen, "north", "ready"), "OK");
  realm_.Close();
  EXPECT_EQ(realm_.Points("north-army"), 3320);
}

TEST_F(Drafts, OneOrderOfAnEntryIsAmendedOrDropped) {
  for (const int points : {1, 20, 300}) realm_.Do("north", Resupply(points));
  realm_.Do("north", "ready");
  EXPECT_EQ(AmendOrder(realm_.Head(), 0, "points=2"), "UNKNOWN_ORDER");
  EXPECT_EQ(AmendOrder(realm_.Head(), 4, "points=2"), "UNKNOWN_ORDER");
  EXPECT_EQ(AmendOrder(realm_.Head(), 1, "points=6000"), "AMENDMENT_BLOCKED");
  EXPECT_EQ(AmendOrder(realm_.Head(), 2, "points=40"), "OK");
  EXPECT_EQ(AmendOrder(realm_.Head(), 3, ""), "OK");
  realm_.Do("north", "unready");
  realm_.Close();
  EXPECT_EQ(realm_.Points("north-army"), 3041);
}

TEST_F(Drafts, EveryoneChoosesAgainWhenTheOpeningIsUndone) {
  realm_.Move("north-army", "0102");
  AllButTheWestAreReady();
  realm_.Move("west-army", "0111");
  realm_.Do("west", "ready");
  const int64_t opening = realm_.Head();

  const v1::RewindResponse undone = Required(Step("referee", true));
  ASSERT_EQ(undone.seen_size(), 1);
  EXPECT_EQ(undone.seen(0).entry(), opening);
  EXPECT_TRUE(undone.seen(0).revealed());
  const Lines everyone = {"north: move raise resupply ready", "east: move raise resupply ready",
                          "south: move raise resupply ready", "west: move raise resupply ready"};
  EXPECT_EQ(realm_.Waiting(), everyone);
  EXPECT_EQ(realm_.Rows("orders").size(), 2);

  EXPECT_EQ(Undo("referee"), "OK");  // The South's ready.
  EXPECT_EQ(realm_.Waiting(), everyone);
  EXPECT_EQ(Redo("referee"), "OK");
  EXPECT_EQ(Redo("referee"), "OK");
  EXPECT_EQ(realm_.At("west-army"), "0111");

  realm_.RewindTo(1);
  realm_.RewindTo(opening - 1);
  EXPECT_EQ(realm_.Waiting(), everyone);
  realm_.Do("north", "cancel");
  realm_.Close();
  EXPECT_EQ(realm_.At("north-army"), "0101");
}

TEST_F(Drafts, EveryoneChoosesAgainWhenTheOpeningIsAmendedAway) {
  AllButTheWestAreReady();
  realm_.Close();
  EXPECT_EQ(AmendOrder(realm_.Head(), 0, ""), "OK");
  EXPECT_EQ(realm_.Waiting().size(), 4);
}

TEST_F(Drafts, AnUndoBeforeTheOpeningLeavesTheOthersReady) {
  AllButTheWestAreReady();
  EXPECT_THAT(Required(Step("south", true)).seen(), IsEmpty());
  EXPECT_THAT(realm_.Waiting(),
              ElementsAre("south: move raise resupply ready", "west: move raise resupply ready"));
}

TEST_F(Drafts, NothingMeantForOnePhaseLandsInTheNext) {
  const int64_t seen = realm_.Head();
  realm_.Do("east", "ready");
  EXPECT_EQ(realm_.TryAsOf(seen, "south", "ready"), "OK");
  const int64_t south_ready = realm_.Head();
  realm_.Close();
  const int64_t between_turns = realm_.Head();
  realm_.Begin();

  const Answer late = realm_.TryAsOf(seen, "north", "ready");
  EXPECT_EQ(late, "REPLACED");
  EXPECT_THAT(late.sentence, AllOf(HasSubstr("orders of turn 1"), HasSubstr("orders of turn 2")));
  EXPECT_EQ(realm_.TryAsOf(seen, "north", Resupply(1)), "REPLACED");
  EXPECT_EQ(realm_.TryAsOf(seen, "referee", "close-phase"), "REPLACED");
  EXPECT_EQ(realm_.TryAsOf(9'999, "north", "ready"), "REPLACED");
  EXPECT_EQ(realm_.TryAsOf(between_turns, "north", "ready"), "OK");
  EXPECT_EQ(realm_.TryAsOf(south_ready, "south", "ready"), "OK");
}

}  // namespace
}  // namespace muster::test

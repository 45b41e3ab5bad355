// Each kind of edit, and several at once, in real games.

#include "rules/conquest/fixture.h"
#include "rules/storm/fixture.h"
#include "support/amending.h"

namespace muster::test {
namespace {

TEST(AmendingDice, ReplacesTheFacesInPublicAndKeepsLaterPlay) {
  StormCampaign war;
  war.Begin(1);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {2});  // It needs a 3.
  const int64_t move = TipOf(war);
  war.IdleThrough(4);
  ASSERT_EQ(war.Army("swords-of-chaos"), "erengrad fit");

  const v1::AmendResponse reply = Amend(war, {NewDice(move, {5})});
  EXPECT_EQ(war.Army("swords-of-chaos"), "praag fit");
  EXPECT_EQ(war.View().turn(), 4);
  EXPECT_THAT(EntryAt(war, reply.entries(0).number(), "spectator").summary(),
              HasSubstr(absl::StrCat("replaced the dice of #", move)));
  const v1::Roll roll = EntryAt(war, reply.entries(1).number(), "spectator").rolls(0);
  EXPECT_THAT(roll.faces(), ElementsAre(5));
  EXPECT_EQ(roll.typed_by(), "owner");
}

TEST(AmendingDice, NeedsAFaceForEachRollAndNoMore) {
  StormCampaign war;
  war.Do("referee", "begin-turn", {3, 4, 1, 1, 6, 1});
  const int64_t begun = TipOf(war);
  const int64_t head = war.Head();
  EXPECT_EQ(TryToAmend(war, {NewDice(begun, {2})}), "TOO_FEW_DICE");
  EXPECT_EQ(TryToAmend(war, {NewDice(begun, {2, 4, 1, 1, 6, 1, 1})}), "TOO_MANY_DICE");
  EXPECT_EQ(TryToAmend(war, {NewDice(begun, {4, 4, 1, 1, 6, 1})}), "IMPOSSIBLE_DIE");  // A D3.
  EXPECT_EQ(TryToAmend(war, {NewDice(begun, {3, 4, 1, 1, 6, 1})}), "NO_CHANGE");
  EXPECT_EQ(war.Head(), head);
  war.Set("physical_dice=never");
  EXPECT_EQ(TryToAmend(war, {NewDice(begun, {2, 4, 1, 1, 6, 1})}), "NO_TYPED_DICE");
}

TEST(AmendingDice, AMoveKeepsItsOwnTypedDieWhenAnEarlierTryIsDropped) {
  StormCampaign war;
  war.Begin(3);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {1});
  const int64_t failed = TipOf(war);
  war.Do("chaos", "move army=swords-of-chaos to=kislev", {6});
  Amend(war, {Drop(failed)});
  EXPECT_EQ(war.Army("swords-of-chaos"), "kislev fit");
}

TEST(AmendingByInsertion, PutsAPurchaseInItsOwnTurn) {
  StormCampaign war("reserves");
  war.Adjust("army:swords-of-chaos", -300);
  war.Begin(1);
  const int64_t spending = TipOf(war);
  war.PassAll();
  war.IdleThrough(3);

  const v1::AmendResponse reply =
      Amend(war, {Insert(spending, "chaos", "resupply army=swords-of-chaos points=300")});
  EXPECT_EQ(reply.consequences(0).fate(), v1::FATE_INSERTED);
  EXPECT_EQ(reply.consequences(0).entry(), spending);
  EXPECT_TRUE(reply.entries(1).inserted());
  EXPECT_EQ(reply.entries(1).time().seconds(), EntryAt(war, spending).time().seconds());
  const v1::StatementLine line = StatementOf(war, "reserve:chaos").lines(2);
  EXPECT_EQ(line.turn(), 1);
  EXPECT_EQ(line.balance(), 1000 + 200 - 300);
  EXPECT_THAT(line.what(), HasSubstr("A slip"));
  v1::ListBalancesRequest then;
  then.set_account("army:swords-of-chaos");
  then.mutable_at()->set_turn(1);
  EXPECT_EQ(Required(war.As("empire").ListBalances(then)).balances(0).amount(), 2000);
}

TEST(AmendingByInsertion, IsJudgedWhereItGoesAndChangesNothingIfRefused) {
  StormCampaign war;
  war.Begin(1, 1);
  const int64_t spending = TipOf(war);
  war.PassAll();
  const int64_t head = war.Head();
  EXPECT_EQ(TryToAmend(war, {Insert(spending, "empire", "spy")}), "NOT_YOUR_GO");
  EXPECT_EQ(TryToAmend(war, {Insert(spending, "", "spy")}), "NO_SEAT");
  EXPECT_EQ(TryToAmend(war, {Insert(spending, "chaos", "dance")}), "UNKNOWN_NAME");
  EXPECT_EQ(TryToAmend(war, {Insert(head + 1, "chaos", "spy")}), "UNKNOWN_ENTRY");
  EXPECT_EQ(war.Head(), head);
}

TEST(AmendingByInsertion, ASealedOrderJoinsThoseThatItsSeatSentAndStaysSecret) {
  ConquestCampaign realm({.armies = {"north army 0101 1000"}});
  realm.Begin();
  realm.Do("north", "ready");
  const int64_t ready = TipOf(realm);
  realm.Do("east", "ready");
  realm.Close();
  realm.Idle(2);

  const v1::AmendResponse reply =
      Amend(realm, {Insert(ready, "north", "resupply army=north-army points=250")});
  EXPECT_EQ(realm.Points("north-army"), 1250);
  EXPECT_EQ(StatementOf(realm, "army:north-army").lines(1).turn(), 1);
  const int64_t sent = reply.entries(1).number();
  EXPECT_EQ(EntryAt(realm, sent, "north").orders(0).verb(), "resupply");
  EXPECT_THAT(EntryAt(realm, sent, "east").orders(), IsEmpty());
}

TEST(AmendingByInsertion, LeavesTheDraftsOfThePresentPhase) {
  ConquestCampaign realm({.hexes = {"0102"}, .armies = {"north army 0101 1000"}});
  const int64_t start = TipOf(realm);
  realm.Begin();
  realm.Move("north-army", "0102");
  const Lines drafted = realm.Rows("orders", "north");
  Amend(realm, {Insert(start, "east", "note text=Late")});
  EXPECT_EQ(realm.Rows("orders", "north"), drafted);
  EXPECT_EQ(TryToAmend(realm, {Insert(TipOf(realm), "north", "resupply army=north-army points=1")}),
            "ORDER_NOT_SENT");
}

// Chaos was said to have won at Altdorf, and Reikland to have retreated.
class WrongWinner : public ::testing::Test {
 protected:
  WrongWinner() {
    war_.AttackAltdorf();
    war_.Do("chaos", "report battle=altdorf winner=chaos");
    report_ = TipOf(war_);
    war_.Do("empire", "confirm battle=altdorf");
    confirmation_ = TipOf(war_);
    war_.Do("empire", "retreat army=reikland to=nuln", {6});
    retreat_ = TipOf(war_);
    war_.Do("referee", "note text=Later");
    war_.Do("referee", "begin-turn", {3, 1, 1, 1, 6, 1});
  }

  StormCampaign war_;
  int64_t report_ = 0;
  int64_t confirmation_ = 0;
  int64_t retreat_ = 0;
};

TEST_F(WrongWinner, ThePreviewNamesTheMissingRetreatAndOffersItsForm) {
  const v1::AmendResponse preview = Preview(war_, {Change(report_, "winner=empire")});
  ASSERT_TRUE(preview.blocked());
  ASSERT_EQ(preview.missing_size(), 1);
  const v1::MissingCommand& missing = preview.missing(0);
  EXPECT_EQ(missing.after(), confirmation_);
  EXPECT_EQ(missing.waiting().seat(), "chaos");
  EXPECT_EQ(missing.form().verb(), "retreat");
  EXPECT_EQ(missing.form().fields(0).value(), "swords-of-chaos");

  v1::Edit half = Insert(confirmation_, "chaos", "retreat army=swords-of-chaos");
  half.set_fill_form(true);
  const v1::Form form = Preview(war_, {Change(report_, "winner=empire"), half}).form();
  EXPECT_THAT(form.fields(1).choices(), Contains(::testing::Property(&v1::Choice::value, "nuln")));
  EXPECT_EQ(TryToAmend(war_, {half}), "BAD_EDIT");
}

TEST_F(WrongWinner, IsMendedInOneAmendmentWhichOneUndoTakesBack) {
  const std::string before = war_.Digest();
  v1::AmendRequest request;
  *request.add_edits() = Change(report_, "winner=empire");
  *request.add_edits() =
      Insert(confirmation_, "chaos", "retreat army=swords-of-chaos to=talabheim", {6});
  *request.add_edits() = Drop(retreat_);

  request.set_reason("Ben won");
  const int64_t record = Required(war_.As("referee").Amend(request)).entries(0).number();
  EXPECT_THAT(war_.Territory("altdorf"), ::testing::StartsWith("empire"));
  EXPECT_EQ(war_.Army("swords-of-chaos"), "talabheim fit");  // Turn 2's CP rebuild it.
  EXPECT_EQ(war_.View().turn(), 2);

  EXPECT_EQ(AnswerOf(Undo(war_, "chaos").status()), "PLAYED_SINCE");
  const v1::RewindResponse undone = Required(Undo(war_));
  EXPECT_EQ(war_.Digest(), before);
  ASSERT_EQ(undone.undone_size(), 1);
  EXPECT_EQ(undone.undone(0).entry(), record);
  EXPECT_THAT(undone.undone(0).summary(), HasSubstr("Ben won"));
}

TEST_F(WrongWinner, AServerRollThatItNeedsIsKeptWhileTheRefereeIsAsked) {
  const std::string before = war_.Digest();
  const std::vector<v1::Edit> edits = {
      Change(report_, "winner=empire"),
      Insert(confirmation_, "chaos", "retreat army=swords-of-chaos to=talabheim")};
  ASSERT_TRUE(Preview(war_, edits).stopped());
  EXPECT_EQ(TryToAmend(war_, edits), "AMENDMENT_BLOCKED");
  EXPECT_EQ(war_.Digest(), before);
  const v1::Roll kept = EntryAt(war_, war_.Head() - 1).rolls(0);

  const v1::AmendResponse reply = Amend(war_, {edits[0], edits[1], Drop(retreat_)});
  const auto inserted = std::ranges::find(reply.entries(), true, &v1::ShownEntry::inserted);
  EXPECT_EQ(inserted->rolls(0).repeats(), reply.head() - 1);
  EXPECT_EQ(inserted->rolls(0).faces(0), kept.faces(0));
}

TEST(AmendingUndo, TakesBackAnAmendmentThatDroppedTheLastCommand) {
  StormCampaign war;
  war.Do("chaos", "note text=First");
  war.Do("chaos", "note text=Second");
  const int64_t second = TipOf(war);
  Amend(war, {Drop(second)});
  EXPECT_EQ(AnswerOf(Undo(war, "chaos").status()), "PLAYED_SINCE");
  Required(Undo(war));
  EXPECT_EQ(TipOf(war), second);
  EXPECT_EQ(Required(Undo(war)).undone(0).summary(), "Chaos notes: Second");
}

TEST(AmendingUndo, ComesToTheAmendmentOnceLaterPlayIsUndone) {
  StormCampaign war;
  war.Do("chaos", "note text=Frist");
  const int64_t slip = TipOf(war);
  Amend(war, {Change(slip, "text=First")});
  war.Do("empire", "note text=Next");
  Required(Undo(war));
  Required(Undo(war));
  EXPECT_EQ(TipOf(war), slip);
}

TEST(AmendingUndo, FindsAnAmendmentThatOnlyDroppedAfterARedoOrLaterPlay) {
  StormCampaign war;
  war.Do("chaos", "note text=Keep");
  war.Do("chaos", "note text=Drop");
  const int64_t dropped = TipOf(war);
  Amend(war, {Drop(dropped)});
  Required(Undo(war));
  v1::RewindRequest redo;
  redo.set_redo(true);
  Required(war.As("referee").Rewind(redo));
  war.Do("chaos", "note text=Later");
  Required(Undo(war));
  Required(Undo(war));
  EXPECT_EQ(TipOf(war), dropped);
  Required(Undo(war));
  EXPECT_THAT(Required(Undo(war)).undone(0).summary(), HasSubstr("Keep"));
}

TEST(AmendingUndo, LeavesTheEditedCopyVoid) {
  StormCampaign war;
  war.Do("chaos", "note text=Right");
  const int64_t original = TipOf(war);
  const int64_t copy = Amend(war, {Change(original, "text=Wrong")}).entries(1).number();
  EXPECT_EQ(EntryAt(war, original).voided().stands_as(), copy);
  Required(Undo(war));
  EXPECT_EQ(EntryAt(war, copy).voided().stands_as(), 0);
}

TEST(AmendingByInsertion, CannotEndTheRunningPhaseBehindItsDrafts) {
  ConquestCampaign realm({.hexes = {"0504"}, .armies = {"north army 0505 1000"}});
  realm.Do("referee", "begin-turn");
  const int64_t begun = TipOf(realm);
  realm.Do("north", "move army=north-army to=0504");
  EXPECT_EQ(TryToAmend(realm, {Insert(begun, "north", "ready")}), "PHASE_RUNNING");
  EXPECT_EQ(TryToAmend(realm, {Insert(begun, "", "close-phase")}), "PHASE_RUNNING");
}

TEST(AmendingByInsertion, AContestOpensItsDispute) {
  StormCampaign war;
  war.AttackAltdorf();
  war.Do("chaos", "report battle=altdorf winner=chaos");
  Amend(war, {Insert(TipOf(war), "empire", "contest battle=altdorf why=Wrong")});
  const v1::ListDisputesResponse listed = Required(war.As("chaos").ListDisputes({}));
  ASSERT_EQ(listed.disputes_size(), 1);
  EXPECT_EQ(listed.disputes(0).subject().entry(), TipOf(war));
}

TEST(AmendingPreviews, DoNotMissATurnThatDidBegin) {
  StormCampaign war;
  war.Begin(2, 2);
  const int64_t begun = TipOf(war);
  war.Do("chaos", "move army=swords-of-chaos to=praag", {1});
  war.PassAll();
  war.Begin(2, 2);
  const v1::AmendResponse preview =
      Preview(war, {Insert(begun, "chaos", "pass"), Insert(begun, "empire", "pass")});
  ASSERT_TRUE(preview.blocked());
  EXPECT_THAT(preview.missing(), IsEmpty());
}

TEST(AmendingPreviews, GiveOnlyTheWordsThatDiffer) {
  StormCampaign war;
  war.Do("chaos", "note text='We met at eight on Friday'");
  const v1::Rewording words =
      Preview(war, {Change(TipOf(war), "text='We met at half past nine on Friday'")})
          .consequences(0)
          .rewordings(0);
  EXPECT_EQ(words.lead(), "Chaos notes: We met at");
  EXPECT_EQ(words.was(), "eight");
  EXPECT_EQ(words.now(), "half past nine");
  EXPECT_EQ(words.rest(), "on Friday");
  EXPECT_EQ(TryToAmend(war, {Change(TipOf(war), "text='We met at eight on Friday'")}), "NO_CHANGE");
}

}  // namespace
}  // namespace muster::test

// Members, playing referees and disputes.
#include "ledger/fixture.h"

namespace muster {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

TEST(Members, GetIdsFromTheirSeatOrRole) {
  ToyCampaign fixture;
  EXPECT_EQ(
      fixture.Invite(Text("role: ROLE_PLAYER seat: 'the reds' name: 'Ann'")).entries(0).summary(),
      "The referee invited Ann to play the Reds.");
  fixture.Invite(Text("role: ROLE_REFEREE"));
  fixture.Invite(Text("role: ROLE_REFEREE"));
  std::vector<std::string> ids;
  const v1::ListMembersResponse listed = Must(fixture.As("spectator").ListMembers({}));
  for (const v1::Member& member : listed.members()) ids.push_back(member.id());
  EXPECT_THAT(ids, ElementsAre("red", "blue", "spectator", "red-2", "referee", "referee-2"));
  EXPECT_EQ(fixture.Do("red-2", "raid").actor().seat(), "red");
  EXPECT_EQ(Reason(fixture.Try("referee-2", "begin-turn")), "OK");
}

TEST(Members, AreNotInvitedOnBadTerms) {
  ToyCampaign fixture;
  const Session owner = fixture.As("owner");
  EXPECT_EQ(Reason(fixture.As("red").Invite(Text("role: ROLE_REFEREE"))), "REFEREE_ONLY");
  EXPECT_EQ(Reason(owner.Invite({})), "NO_ROLE");
  EXPECT_EQ(Reason(owner.Invite(Text("role: ROLE_PLAYER"))), "NO_SEAT");
  EXPECT_EQ(Reason(owner.Invite(Text("role: ROLE_PLAYER seat: 'green'"))), "UNKNOWN_NAME");
  EXPECT_EQ(Reason(owner.Invite(Text("role: ROLE_SPECTATOR seat: 'red'"))), "SPECTATOR");
  EXPECT_EQ(Must(owner.Invite(Text("role: ROLE_REFEREE validate_only: true"))).token(), "");
  EXPECT_EQ(fixture.Head(), 6);
}

TEST(Members, ARetriedInvitationGivesTheSameTokenThoughNoneIsStored) {
  ToyCampaign fixture;
  std::string stored;
  fixture.store.before_append = [&](const Write& write) {
    stored += write.entries.at(0).bytes.ToString() + write.tokens.at(0).SerializeAsString();
    return absl::OkStatus();
  };
  const v1::InviteResponse first = fixture.Invite(Text("role: ROLE_REFEREE request_id: 'a'"));
  fixture.Restart();
  EXPECT_THAT(fixture.Invite(Text("role: ROLE_REFEREE request_id: 'a'")), SameProto(first));
  EXPECT_THAT(stored, Not(HasSubstr(first.token())));
  EXPECT_TRUE(fixture.ledger().CheckToken(first.token()).ok());
}

TEST(Members, RevokingEndsTheTokenItsSessionsAndItsStreams) {
  ToyCampaign fixture;
  const Session red = fixture.As("red");
  int wakes = 0;
  const auto watcher = Must(red.Watch({}, [&] { ++wakes; }));
  Must(fixture.As("owner").Revoke(Text("member: 'red'")));
  EXPECT_EQ(wakes, 1);
  EXPECT_EQ(Reason(watcher->Next()), "TOKEN_REVOKED");
  EXPECT_EQ(Reason(red.Submit(ToyCampaign::Batch("raid"))), "TOKEN_REVOKED");
  EXPECT_TRUE(absl::IsUnauthenticated(fixture.ledger().CheckToken(fixture.tokens["red"])));
  EXPECT_EQ(Reason(fixture.As("owner").Revoke(Text("member: 'red'"))), "ALREADY_REVOKED");
}

TEST(Members, HandingOverKeepsOrDropsSealedOrdersByChoice) {
  for (const bool drop : {false, true}) {
    ToyCampaign fixture;
    fixture.Do("red", "plot word=ambush");
    fixture.Invite(Text("role: ROLE_PLAYER seat: 'red' hand_over: true drop_sealed_orders: ",
                        drop ? "true" : "false"));
    EXPECT_EQ(Reason(fixture.ledger().Open(fixture.tokens["red"], "")), "TOKEN_REVOKED");
    const auto plots = Must(fixture.As("red-2").GetView(Text("table: 'Plots'")));
    EXPECT_EQ(plots.view().tables(0).rows_size(), drop ? 0 : 1);
  }
}

// `referee` also plays red, and blue has sealed a word in #9.
class PlayingReferee : public ::testing::Test {
 protected:
  PlayingReferee() {
    Must(fixture_.As("owner").Adjust(
        Text("settings {changes {key: 'seats.red.name' value: 'Red'}} reason: 'shorter'")));
    fixture_.Invite(Text("role: ROLE_REFEREE seat: 'red'"));
    fixture_.Do("blue", "plot word=ambush");
    Must(SetReferee("playing"));  // #10
  }

  absl::StatusOr<v1::AdjustResponse> SetReferee(const std::string& value) {
    return fixture_.As("referee").Adjust(
        Text("settings {changes {key: 'referee' value: '", value, "'}} reason: 'x'"));
  }

  // Every way for the referee to get at blue's secret, as a preview where it would write.
  std::vector<std::string> Attempts() {
    const Session referee = fixture_.As("referee");
    const std::string preview = " validate_only: true";
    return {
        Reason(referee.GetView(Text("seen_by: 'blue'"))),
        Reason(referee.ListForms(Text("seat: 'blue'"))),
        Reason(fixture_.Try("referee", "unplot --as=blue", preview)),
        Reason(referee.Invite(Text("role: ROLE_PLAYER seat: 'blue'", preview))),
        Reason(referee.ExportArchive(Text(preview))),
        Reason(referee.Fork(Text("name: 'peek'", preview))),
        Reason(referee.Amend(Text("entry: 6 drop: true reason: 'x'", preview))),
        Reason(referee.Amend(Text("entry: 10 drop: true reason: 'x'", preview))),
        Reason(referee.Rewind(Text("to_entry: 9 reason: 'x'", preview))),
        Reason(referee.Adjust(
            Text("settings {changes {key: 'referee' value: 'neutral'}} reason: 'x'", preview))),
    };
  }

  ToyCampaign fixture_;
};

TEST_F(PlayingReferee, SeesAndActsAsTheirOwnSeatAndAsReferee) {
  EXPECT_TRUE(fixture_.Entry(9, "referee").hidden());
  EXPECT_TRUE(fixture_.Entry(9, "owner").hidden());
  EXPECT_EQ(fixture_.Do("referee", "plot word=mine").summary(), "red plotted mine.");
  EXPECT_EQ(fixture_.Do("referee", "begin-turn").actor().seat(), "");
  EXPECT_EQ(fixture_.Do("referee", "contest word=x --as=referee").actor().seat(), "");
}

TEST_F(PlayingReferee, MustUnsealToGetAtASecret) {
  EXPECT_THAT(Attempts(), ::testing::Each("SEALED"));
  EXPECT_EQ(Reason(fixture_.As("referee").Unseal({})), "NO_REASON");
  Must(fixture_.As("referee").Unseal(Text("reason: 'blue is away'")));
  EXPECT_EQ(fixture_.Entry(11, "blue").note(), "blue is away");
  EXPECT_THAT(Attempts(), ::testing::Each("OK"));
  EXPECT_TRUE(fixture_.Entry(9, "owner").hidden()) << "an unseal is one member's";
}

TEST_F(PlayingReferee, AmendsPublicPlayButIsNotToldWhatTheRulesToldAnotherSeat) {
  fixture_.Do("blue", "spend amount=10");  // #11
  const auto amend = [&](int amount) {
    return fixture_.As("referee").Amend(
        Text("entry: 11 changes {key: 'amount' value: '", amount, "'} reason: 'x'"));
  };
  EXPECT_EQ(amend(500).status().message(), "the rules refuse it");
  EXPECT_EQ(Reason(amend(5)), "OK");
}

TEST_F(PlayingReferee, CannotRevokeASeatsPlayerToTakeTheirPlace) {
  Must(fixture_.As("referee").Revoke(Text("member: 'blue'")));
  EXPECT_EQ(Reason(fixture_.As("referee").Invite(Text("role: ROLE_PLAYER seat: 'blue'"))),
            "SEALED");
}

TEST_F(PlayingReferee, IsSealedAgainWhenTheTurnChanges) {
  Must(fixture_.As("referee").Unseal(Text("reason: 'a slip in turn 0'")));
  Must(
      fixture_.As("referee").Amend(Text("entry: 6 drop_later: 7 reason: 'passes through turn 0'")));
  fixture_.Restart();
  EXPECT_FALSE(fixture_.Entry(9, "referee").hidden());
  fixture_.Do("referee", "begin-turn");
  EXPECT_TRUE(fixture_.Entry(9, "referee").hidden());
  Must(fixture_.As("referee").Rewind(Text("undo: true")));
  EXPECT_TRUE(fixture_.Entry(9, "referee").hidden());
}

TEST(Disputes, RunFromComplaintToRuling) {
  ToyCampaign fixture;
  const v1::OpenDisputeRequest complaint =
      Text("subject {account: 'Reserve:Red'} text: '175 short' request_id: 'a'");
  const auto opened = Must(fixture.As("red").OpenDispute(complaint));
  EXPECT_EQ(opened.entries(0).summary(), "The Reds opened dispute 1 against the Reds' reserve.");
  const auto commented =
      Must(fixture.As("spectator")
               .CommentOnDispute(Text(
                   "dispute: '1' text: 'so it is' files {name: 'photo.jpg' content: 'pixels'}")));
  v1::GetAttachmentRequest evidence = Text("entry: 8");
  evidence.set_sha256(commented.dispute().comments(0).attachments(0).sha256());
  EXPECT_EQ(Must(fixture.As("blue").GetAttachment(evidence)).content, "pixels");
  fixture.RewindTo(1);
  EXPECT_EQ(Must(fixture.As("blue").GetCampaign({})).open_disputes_size(), 1);

  Must(
      fixture.As("owner").Adjust(Text("posting {account: 'reserve:red' amount: 175} reason: 'x'")));
  const v1::RuleOnDisputeRequest ruling = Text("dispute: 'dispute-1' text: 'paid' correction: 10");
  EXPECT_EQ(Reason(fixture.As("red").RuleOnDispute(ruling)), "REFEREE_ONLY");
  const v1::Dispute ruled = Must(fixture.As("owner").RuleOnDispute(ruling)).dispute();
  EXPECT_EQ(ruled.correction(), 10);
  EXPECT_EQ(ruled.comments_size(), 1);
  EXPECT_THAT(Must(fixture.As("red").ListDisputes({})).disputes(0), SameProto(ruled));
  EXPECT_THAT(Must(fixture.As("red").ListDisputes(Text("only_open: true"))).disputes(), IsEmpty());
  EXPECT_EQ(Reason(fixture.As("owner").RuleOnDispute(ruling)), "ALREADY_RULED");
  EXPECT_THAT(Must(fixture.As("red").OpenDispute(complaint)), SameProto(opened));
}

TEST(Disputes, NeedAPlayerASubjectAndText) {
  ToyCampaign fixture;
  const Session red = fixture.As("red");
  EXPECT_EQ(Reason(fixture.As("spectator").OpenDispute(Text("subject {turn: 1} text: 'x'"))),
            "SPECTATOR");
  EXPECT_EQ(Reason(red.OpenDispute(Text("text: 'x'"))), "NO_SUBJECT");
  EXPECT_EQ(Reason(red.OpenDispute(Text("subject {turn: 1}"))), "NO_TEXT");
  EXPECT_EQ(Reason(red.OpenDispute(Text("subject {turn: 2} text: 'x'"))), "UNKNOWN_TURN");
  EXPECT_EQ(Reason(red.OpenDispute(Text("subject {entry: 7} text: 'x'"))), "UNKNOWN_ENTRY");
  EXPECT_EQ(Reason(red.CommentOnDispute(Text("dispute: '1' text: 'x'"))), "UNKNOWN_DISPUTE");
}

TEST(Disputes, MarkTheirLinesEvenAfterAnAmendment) {
  ToyCampaign fixture;
  fixture.Do("red", "spend amount=1; spend amount=2");  // #7, #8
  Must(fixture.As("blue").OpenDispute(Text("subject {entry: 8} text: 'x'")));
  Must(fixture.As("blue").OpenDispute(Text("subject {turn: 0} text: 'x'")));
  Must(fixture.As("owner").Amend(Text("entry: 7 drop: true reason: 'x'")));
  const auto statement = Must(fixture.As("red").GetStatement(Text("account: 'reserve:red'")));
  EXPECT_THAT(statement.lines(0).disputes(), ElementsAre("dispute-2"));
  EXPECT_THAT(statement.lines(1).disputes(), IsEmpty());
  EXPECT_THAT(statement.lines(2).disputes(), ElementsAre("dispute-1"));
}

TEST(Disputes, TheRulesOpenOneInTheSameWrite) {
  ToyCampaign fixture;
  const v1::ShownEntry opened = fixture.Do("blue", "contest word=never");
  EXPECT_EQ(opened.record().dispute_opened().subject().entry(), 7);
  EXPECT_EQ(opened.note(), "never");
}

}  // namespace
}  // namespace muster

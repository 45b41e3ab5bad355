// A referee who has a seat, in a campaign whose `referee` setting is neutral.
#include "ledger/fixture.h"

namespace muster {
namespace {

// `referee` also plays red, and blue has sealed a word.
class SeatedReferee : public ::testing::Test {
 protected:
  SeatedReferee() {
    fixture_.Invite(Text("role: ROLE_REFEREE seat: 'red'"));
    secret_ = fixture_.Do("blue", "plot word=ambush").number();
  }

  // Every way for the referee to get at blue's secret, as a preview where it would write.
  std::vector<std::string> Attempts() {
    const Session referee = fixture_.As("referee");
    const std::string preview = " validate_only: true";
    return {
        Reason(referee.GetView(Text("seen_by: 'blue'"))),
        Reason(referee.ListForms(Text("seat: 'blue'"))),
        Reason(fixture_.Try("referee", "unplot --as=blue", preview)),
        Reason(referee.Invite(Text("role: ROLE_REFEREE", preview))),
        Reason(referee.Invite(Text("role: ROLE_REFEREE seat: 'blue'", preview))),
        Reason(referee.Invite(Text("role: ROLE_PLAYER seat: 'blue'", preview))),
        Reason(referee.Invite(Text("role: ROLE_PLAYER seat: 'blue' hand_over: true", preview))),
        Reason(referee.ExportArchive(Text(preview))),
        Reason(referee.Fork(Text("name: 'peek'", preview))),
        Reason(referee.Amend(Text("entry: ", secret_, " drop: true reason: 'x'", preview))),
    };
  }

  static v1::AdjustRequest Refereeing(const std::string& value) {
    return Text("settings {changes {key: 'referee' value: '", value, "'}} reason: 'x'");
  }

  ToyCampaign fixture_;
  int64_t secret_ = 0;
};

TEST_F(SeatedReferee, IsSealedWhileANeutralOneIsNot) {
  EXPECT_TRUE(fixture_.Entry(secret_, "referee").hidden());
  EXPECT_FALSE(Must(fixture_.As("referee").GetCampaign({})).sees_everything());
  EXPECT_FALSE(fixture_.Entry(secret_, "owner").hidden());
  EXPECT_EQ(Reason(fixture_.As("owner").Unseal(Text("reason: 'x'"))), "NOT_SEALED");
  EXPECT_EQ(Reason(fixture_.As("referee").Invite(Text("role: ROLE_SPECTATOR"))), "OK");
  EXPECT_EQ(Reason(fixture_.As("referee").Invite(Text("role: ROLE_PLAYER seat: 'red'"))), "OK");
}

TEST_F(SeatedReferee, MustUnsealInPublicAndOnlyForTheTurn) {
  EXPECT_THAT(Attempts(), ::testing::Each("SEALED"));
  Must(fixture_.As("referee").Unseal(Text("reason: 'blue is away'")));
  EXPECT_TRUE(fixture_.Entry(fixture_.Head(), "blue").record().has_unsealed());
  EXPECT_THAT(Attempts(), ::testing::Each("OK"));
  fixture_.Do("owner", "begin-turn");
  EXPECT_TRUE(fixture_.Entry(secret_, "referee").hidden());
}

TEST_F(SeatedReferee, GainsNothingByChangingTheSetting) {
  const Session referee = fixture_.As("referee");
  Must(referee.Adjust(Refereeing("playing")));
  const std::string token = Must(referee.Invite(Text("role: ROLE_REFEREE"))).token();
  const Session deputy = Must(fixture_.ledger().Open(token, ""));
  for (const Session& session : {referee, deputy}) {
    EXPECT_FALSE(Must(session.GetCampaign({})).sees_everything());
    EXPECT_EQ(Reason(session.Adjust(Refereeing("neutral"))), "SEALED");
    EXPECT_EQ(Reason(session.Rewind(Text("undo: true"))), "SEALED");
  }
}

TEST_F(SeatedReferee, InvitesToAnEmptySeatOnlyIfNobodyCouldHavePlayedIt) {
  const auto invites = [&](const std::string& name, const std::string& setting) {
    Must(fixture_.Create(
        Text("name: '", name, "' settings {key: 'referee' value: '", setting, "'}")));
    const auto invited =
        Must(fixture_.As("owner", name).Invite(Text("role: ROLE_REFEREE seat: 'red'")));
    const Session referee = Must(fixture_.ledger().Open(invited.token(), ""));
    return Reason(referee.Invite(Text("role: ROLE_PLAYER seat: 'blue'")));
  };
  EXPECT_EQ(invites("one", "neutral"), "SEALED");
  EXPECT_EQ(invites("two", "playing"), "OK");
}

}  // namespace
}  // namespace muster

// The open invitation.
#include <algorithm>

#include "base/settings_file.h"
#include "rules/club/fixture.h"
#include "rules/rulebook.h"
#include "store/memory/memory_store.h"

namespace muster::test {
namespace {

class OpenInvitation : public testing::Test {
 protected:
  void Create(const std::string& preset) {
    const auto& presets = rules::BuiltIn().presets();
    v1::CreateCampaignRequest create;
    create.set_name("League");
    Required(ledger_.CreateCampaign(
        "owner", create,
        ReadSettings(std::ranges::find(presets, preset, &Preset::id)->toml, presets).value()));
    v1::InviteRequest invite;
    invite.set_open(true);
    link_ = Required(Referee().Invite(invite)).token();
  }

  Session Referee() const { return Required(ledger_.Open("owner", "league")); }

  absl::StatusOr<v1::AskForSeatResponse> Ask(const std::string& name,
                                             const std::string& request_id = "",
                                             const std::string& nonce = "") const {
    v1::AskForSeatRequest request;
    request.set_name(name);
    request.set_request_id(request_id);
    request.set_nonce(nonce);
    return ledger_.AskForSeat(link_, request);
  }

  Answer Admit(const Lines& members, const std::string& seat = "",
               const std::string& token = "owner") const {
    v1::AdmitRequest request;
    request.mutable_members()->Assign(members.begin(), members.end());
    request.set_seat(seat);
    return AnswerOf(Required(ledger_.Open(token, "league")).Admit(request).status());
  }

  void Revoke(const std::string& member) const {
    v1::RevokeRequest request;
    request.set_member(member);
    Required(Referee().Revoke(request));
  }

  Answer Opens(const std::string& token) const {
    return AnswerOf(ledger_.Open(token, "").status());
  }
  std::string SeatOf(const std::string& token) const {
    return Required(Required(ledger_.Open(token, "")).GetCampaign({})).caller().seat();
  }

  MemoryStore store_;
  Ledger ledger_{store_, rules::BuiltIn(), {.owner_token = "owner"}};
  std::string link_;
};

TEST_F(OpenInvitation, ShowsNothingUntilARefereeLetsSomeoneIn) {
  Create("open");
  const std::string ada = Required(Ask("Ada")).token();
  const std::string bea = Required(Ask("Bea")).token();
  EXPECT_EQ(Opens(link_), "OPEN_INVITATION");
  EXPECT_EQ(Opens(ada), "NOT_ADMITTED");
  EXPECT_EQ(Admit({"Ada"}), "OK");
  EXPECT_EQ(SeatOf(ada), "ada");
  EXPECT_EQ(Admit({"Ada"}), "NOT_WAITING");
  EXPECT_EQ(Admit({"Bea"}, "", ada), "REFEREE_ONLY");
  Revoke("Bea");
  EXPECT_EQ(Opens(bea), "TOKEN_REVOKED");
  EXPECT_EQ(Admit({"Bea"}), "NOT_WAITING");
  EXPECT_EQ(AnswerOf(Ask("Bea").status()), "OK") << "who was turned away may ask again";
  Revoke("open-invitation");
  EXPECT_EQ(AnswerOf(Ask("Cy").status()), "TOKEN_REVOKED");

  const Ledger restarted(store_, rules::BuiltIn(), {.owner_token = "owner"});
  EXPECT_EQ(Required(Required(restarted.Open(ada, "")).GetCampaign({})).caller().role(),
            v1::ROLE_PLAYER);
}

TEST_F(OpenInvitation, LetsInAgainThoseWhoseSeatsARewindTook) {
  Create("open");
  const std::string ada = Required(Ask("Ada")).token();
  Required(Ask("Bea"));
  EXPECT_EQ(Admit({"Ada"}), "OK");
  v1::RewindRequest rewind;
  rewind.set_to_entry(1);
  rewind.set_reason("Start again");
  Required(Referee().Rewind(rewind));
  const v1::ListMembersResponse listed = Required(Referee().ListMembers({}));
  EXPECT_EQ(std::ranges::count(listed.members(), true, &v1::Member::waiting), 2);
  EXPECT_EQ(Admit({"Bea", "Ada"}), "OK");
  EXPECT_EQ(SeatOf(ada), "ada");
  EXPECT_EQ(Required(Referee().GetCampaign({})).seats_size(), 2);
}

TEST_F(OpenInvitation, RefusesANameThatCouldPassForAnother) {
  Create("open");
  Required(Ask("Ada"));
  for (const char* name : {"ADA", "The Referee", "owner", "draw"})
    EXPECT_EQ(AnswerOf(Ask(name).status()), "NAME_TAKEN") << name;
  EXPECT_EQ(AnswerOf(Ask("?").status()), "BAD_NAME");
}

TEST_F(OpenInvitation, GivesATokenAgainOnlyToWhoeverKnowsTheNonce) {
  Create("open");
  EXPECT_EQ(AnswerOf(Ask("Ada", "one").status()), "NO_NONCE");
  const std::string token = Required(Ask("Ada", "one", "0123456789abcdef")).token();
  EXPECT_EQ(Required(Ask("Ada", "one", "0123456789abcdef")).token(), token);
  EXPECT_EQ(AnswerOf(Ask("Ada", "one", "fedcba9876543210").status()), "REQUEST_ID_REUSED");
}

TEST_F(OpenInvitation, LetsThreeHundredInAtOnceAndNoMoreWait) {
  Create("open");
  Lines names;
  std::string last;
  for (int i = 0; i < 300; ++i)
    last = Required(Ask(names.emplace_back(absl::StrCat("Player ", i)))).token();
  EXPECT_EQ(AnswerOf(Ask("Late").status()), "QUOTA_FULL");
  EXPECT_EQ(Admit(names), "OK");
  EXPECT_EQ(SeatOf(last), "player-299");
  EXPECT_THAT(Required(Referee().Audit({})).report().faults(), IsEmpty());
}

TEST_F(OpenInvitation, FillsASeatThatIsThereInAnyRuleSystem) {
  Create("storm-of-chaos");
  const std::string ada = Required(Ask("Ada")).token();
  EXPECT_EQ(Admit({"Ada"}), "NO_SEAT");
  EXPECT_EQ(Admit({"Ada"}, "Chaos"), "OK");
  EXPECT_EQ(SeatOf(ada), "chaos");
}

}  // namespace
}  // namespace muster::test

// A campaign's battle played as a scenario, and its result handed back.
#include "absl/strings/escaping.h"
#include "formats/settings_file.h"
#include "server/running_server.h"
#include "server/scenario_steps.h"

namespace muster::server {
namespace {

class ScenarioTest : public RunningServer {
 protected:
  static constexpr char kScenario[] = "war-altdorf-turn-1";

  void Begin(const std::string& more = "") {
    Create("war", more);
    OpenBattleAtAltdorf(Owner("war"));
    referee_ = Invite("war", "role: ROLE_REFEREE").token();
  }

  Session Owner(const std::string& campaign) { return ledger_.Open(kOwner, campaign).value(); }

  absl::StatusOr<v1::CreateScenarioResponse> Start(const std::string& fields = "") {
    return caller_.Ask<v1::CreateScenarioResponse>(
        referee_, Text<v1::CreateScenarioRequest>("battle: '", battle_, "' ", fields));
  }

  absl::StatusOr<v1::ReportScenarioResponse> Report(const std::string& fields = "") {
    return caller_.Ask<v1::ReportScenarioResponse>(
        referee_, Text<v1::ReportScenarioRequest>("battle: '", battle_, "' ", fields));
  }

  // The defenders lose a stand of a unit of 3 that costs 85, and win by 320 VP to 0.
  void Fight() {
    FightAmbush(Owner(kScenario), {"lose-stand unit=glade-bows-1", "kill character=warlord-skarn"});
  }

  // The fields of the report that was written.
  static std::string FieldsOf(const v1::ReportScenarioResponse& reply) {
    std::string fields;
    for (const v1::Argument& argument : reply.entries(0).arguments()) {
      absl::StrAppend(&fields, fields.empty() ? "" : " ", argument.value());
    }
    return fields;
  }

  std::string DigestOf(const std::string& id) { return Owner(id).GetDigest({}).value().digest(); }

  void Undo(const std::string& campaign) {
    ASSERT_EQ(Owner(campaign).Rewind(Text<v1::RewindRequest>("undo: true")).status(),
              absl::OkStatus());
  }

  std::string referee_;
  std::string battle_ = "altdorf-turn-1";
};

TEST_F(ScenarioTest, InvitesARefereeAndSixPlayersWhoseTokensOpenItAlone) {
  Begin();
  const int64_t head = HeadOf("war").number();
  EXPECT_EQ(Start("validate_only: true").value().invitations(1).token(), "");
  EXPECT_FALSE(ledger_.Open(kOwner, kScenario).ok());

  const v1::CreateScenarioResponse made = Start().value();
  ASSERT_EQ(made.invitations_size(), 7);
  for (const v1::ScenarioInvitation& invitation : made.invitations()) {
    const auto about = ledger_.Open(invitation.token(), "").value().GetCampaign({}).value();
    EXPECT_EQ(about.campaign().id(), kScenario);
    EXPECT_EQ(about.caller().seat(), invitation.member().seat());
    EXPECT_EQ(about.caller().role() == v1::ROLE_REFEREE, about.caller().seat().empty());
    EXPECT_EQ(ReasonOf(ledger_.Open(invitation.token(), "war").status()), "OTHER_CAMPAIGN");
  }
  EXPECT_EQ(HeadOf("war").number(), head);
  const v1::Settings settings = Owner(kScenario).GetSettings({}).value();
  const std::string toml = WriteSettings(settings);
  EXPECT_EQ(WriteSettings(ReadSettings(toml, rules::BuiltIn().presets()).value()), toml);
}

TEST_F(ScenarioTest, IsStartedOnceHoweverOftenTheRequestIsSent) {
  Begin();
  const std::string first = Start("request_id: 'a'").value().DebugString();
  EXPECT_EQ(Start("request_id: 'a'").value().DebugString(), first);
  EXPECT_EQ(ReasonOf(Start("request_id: 'a' attacker: 'empire'").status()), "REQUEST_ID_REUSED");
  EXPECT_EQ(ReasonOf(Start("request_id: 'b'").status()), "SCENARIO_EXISTS");
  EXPECT_EQ(Start("request_id: 'b' again: true").value().scenario().id(), "war-altdorf-turn-1-2");
  PlayAs(Owner("war"), "", "rule battle=altdorf winner=draw");
  EXPECT_EQ(Start("request_id: 'a'").value().DebugString(), first);
}

TEST_F(ScenarioTest, RefusesWhatIsNoBattleOrNoScenarioAndPassesOverAStrangersName) {
  Begin();
  EXPECT_EQ(ReasonOf(Start("preset: 'hex-conquest'").status()), "NOT_A_SCENARIO");
  EXPECT_EQ(ReasonOf(Start("settings { key: 'sections' value: '0' }").status()), "OUT_OF_RANGE");
  Create(kScenario);
  EXPECT_EQ(ReasonOf(Report().status()), "NO_SCENARIO");
  EXPECT_EQ(Start().value().scenario().id(), "war-altdorf-turn-1-2");
  EXPECT_EQ(ReasonOf(Report().status()), "NOT_FINISHED");
  battle_ = "praag";
  EXPECT_EQ(ReasonOf(Start().status()), "UNKNOWN_NAME");
}

TEST_F(ScenarioTest, ComesBackAsOneOrdinaryReportThatCitesItsFingerprint) {
  Begin();
  ASSERT_TRUE(Start().ok());
  Fight();
  EXPECT_EQ(ReasonOf(Report("arguments { key: 'winner' value: 'chaos' }").status()),
            "SETTLED_BY_SCENARIO");
  const v1::ReportScenarioResponse reply = Report("request_id: 'r'").value();
  EXPECT_EQ(FieldsOf(reply), "altdorf-turn-1 empire reikland 28 swords-of-chaos 160");
  EXPECT_EQ(reply.entries(0).actor().seat(), "empire");
  EXPECT_THAT(reply.entries(0).note(),
              testing::HasSubstr(absl::BytesToHexString(HeadOf(kScenario).hash())));

  PlayAs(Owner("war"), "chaos", "confirm battle=altdorf");
  const std::string campaign = DigestOf("war");
  Undo(kScenario);
  EXPECT_EQ(DigestOf("war"), campaign);
  EXPECT_EQ(Report("request_id: 'r'").value().DebugString(), reply.DebugString());
  const std::string scenario = DigestOf(kScenario);
  Undo("war");
  EXPECT_EQ(DigestOf(kScenario), scenario);
}

TEST_F(ScenarioTest, LetsTheRefereeChooseWhoAttacks) {
  Begin();
  ASSERT_TRUE(Start("attacker: 'empire'").ok());
  Fight();
  EXPECT_EQ(FieldsOf(Report().value()), "altdorf-turn-1 chaos reikland 160 swords-of-chaos 28");
}

TEST_F(ScenarioTest, CountsAsOnlyOneOfABattlesGames) {
  Begin();
  PlayAs(Owner("war"), "", "agree-games battle=altdorf games=2");
  ASSERT_TRUE(Start().ok());
  Fight();
  ASSERT_TRUE(Report().ok());
  PlayAs(Owner("war"), "chaos", "confirm battle=altdorf");
  EXPECT_EQ(ReasonOf(Report().status()), "OTHER_GAME");
  EXPECT_EQ(Start().value().scenario().id(), "war-altdorf-turn-1-2");
}

TEST_F(ScenarioTest, WithCasualtiesTakesTheReportersFallenInPlaceOfItsTotal) {
  Begin("modules: 'casualties'");
  ASSERT_TRUE(Start().ok());
  Fight();
  EXPECT_EQ(ReasonOf(Report().status()), "FALLEN_NEEDED");
  const auto reply = Report(
      "arguments { key: 'fallen.0.unit' value: 'Bows' } arguments { key: 'fallen.0.models' "
      "value: '3' } arguments { key: 'fallen.0.cost' value: '10' }");
  EXPECT_EQ(FieldsOf(reply.value()), "altdorf-turn-1 empire swords-of-chaos 160 Bows 3 10");
}

TEST_F(ScenarioTest, InAConquestIsAMarginalLossUnlessTheRefereeSaysOtherwise) {
  const auto request = Text<v1::CreateCampaignRequest>("name: 'war' preset: 'hex-conquest'");
  ASSERT_TRUE(caller_.Ask<v1::CreateCampaignResponse>(kOwner, request).ok());
  referee_ = Invite("war", "role: ROLE_REFEREE").token();
  PlayAs(Owner("war"), "", "begin-turn");
  MoveByRuling(Owner("war"), "east-army", "0603");
  PlayAs(Owner("war"), "", "close-phase");
  battle_ = "0603";
  FightAmbush(Owner(Start("attacker: 'east'").value().scenario().id()),
              {"kill character=warlord-skarn"});
  EXPECT_EQ(FieldsOf(Report().value()), "0603-turn-1 north east-army 160");
  EXPECT_EQ(FieldsOf(Report("arguments { key: 'major.0.side' value: 'east' }").value()),
            "0603-turn-1 north east-army 160 east");
}

}  // namespace
}  // namespace muster::server

// A campaign's battle played as a scenario, and its result handed back.
#include "absl/strings/escaping.h"
#include "base/settings_file.h"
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
    return client_.Ask<v1::CreateScenarioResponse>(
        referee_, Text<v1::CreateScenarioRequest>("battle: '", battle_, "' ", fields));
  }

  absl::StatusOr<v1::ReportScenarioResponse> Report(const std::string& fields = "") {
    return client_.Ask<v1::ReportScenarioResponse>(
        referee_, Text<v1::ReportScenarioRequest>("battle: '", battle_, "' ", fields));
  }

  void BeginFrom(const std::string& source) {
    const auto request = Text<v1::CreateCampaignRequest>("name: 'war' ", source);
    ASSERT_EQ(client_.Ask<v1::CreateCampaignResponse>(kOwner, request).status(), absl::OkStatus());
    referee_ = Invite("war", "role: ROLE_REFEREE").token();
  }

  absl::StatusOr<v1::ListScenariosResponse> List(const std::string& battle) {
    return Owner("war").ListScenarios(Text<v1::ListScenariosRequest>("battle: '", battle, "'"));
  }

  // The defenders lose a stand of a unit of 3 that costs 85, and win by 320 VP to 0. That is 28 of
  // their 6,935 points, or 8 of 2,000. The attackers lose 160 of 7,110, or 45 of 2,000.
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

TEST_F(ScenarioTest, AreListedThoughTheyDoNotAllFitInMemory) {
  constexpr int kScenarios = 30;
  Begin();
  for (int i = 0; i < kScenarios; ++i) ASSERT_EQ(Start("again: true").status(), absl::OkStatus());
  const Ledger small(store_, rules::BuiltIn(), {.owner_token = kOwner, .loaded_bytes = 1'500'000});
  const auto listed = small.Open(kOwner, "war")
                          .value()
                          .ListScenarios(Text<v1::ListScenariosRequest>("battle: '", battle_, "'"));
  ASSERT_EQ(listed.status(), absl::OkStatus());
  EXPECT_EQ(listed->scenarios_size(), kScenarios);
}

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
  EXPECT_EQ(FieldsOf(reply), "altdorf-turn-1 empire reikland 8 swords-of-chaos 45");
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
  const v1::CreateScenarioResponse made = Start("attacker: 'empire'").value();
  EXPECT_EQ(made.invitations(2).title(), "the Empire, defending for Chaos");
  EXPECT_EQ(made.invitations(6).title(), "the Reavers, attacking for the Empire");
  EXPECT_THAT(Owner(kScenario).GetView({}).value().DebugString(),
              testing::HasSubstr("The defending army fights for Chaos, and is played from"));
  Fight();
  EXPECT_EQ(FieldsOf(Report().value()), "altdorf-turn-1 chaos reikland 45 swords-of-chaos 8");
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
  EXPECT_THAT(std::string(Report().status().message()), testing::HasSubstr("losses of 8 points"));
  const auto reply = Report(
      "arguments { key: 'fallen.0.unit' value: 'Bows' } arguments { key: 'fallen.0.models' "
      "value: '3' } arguments { key: 'fallen.0.cost' value: '10' }");
  EXPECT_EQ(FieldsOf(reply.value()), "altdorf-turn-1 empire swords-of-chaos 45 Bows 3 10");
  EXPECT_THAT(reply.value().entries(0).note(),
              testing::HasSubstr("The Empire lost 28 points of 6,935 on the table, which in "
                                 "proportion is 8 of 2,000 in the campaign."));
}

TEST_F(ScenarioTest, InAConquestIsAMarginalLossUnlessTheRefereeSaysOtherwise) {
  BeginFrom("preset: 'hex-conquest'");
  PlayAs(Owner("war"), "", "begin-turn");
  MoveByRuling(Owner("war"), "east-army", "0603");
  PlayAs(Owner("war"), "", "close-phase");
  battle_ = "0603";
  // The East is the invader, and loses 160 of 7,110 points, or 67 of 3,000.
  FightAmbush(Owner(Start().value().scenario().id()), {"kill character=warlord-skarn"});
  EXPECT_EQ(FieldsOf(Report().value()), "0603-turn-1 north east-army 67");
  EXPECT_EQ(FieldsOf(Report("arguments { key: 'major.0.side' value: 'east' }").value()),
            "0603-turn-1 north east-army 67 east");
}

TEST_F(ScenarioTest, InAMarchTheLastToArriveAttacksAndAlliesShareTheLosses) {
  BeginFrom(absl::StrCat("toml: '", absl::CEscape(R"(
    system = "march"
    modules = []
    physical_dice = "anyone"
    seats = [{ id = "red", name = "Red" }, { id = "blue", name = "Blue" },
             { id = "green", name = "Green" }]
    [march]
    columns = 6
    rows = 16
    hexes = []
    sides = []
    realms = [{ id = "red", race = "men", home = "0101" },
              { id = "blue", race = "men", home = "0601" },
              { id = "green", race = "men", home = "0116" }]
    formations = [
      { seat = "red", name = "host", at = "0305", points = 500, leader = "champion" },
      { seat = "blue", name = "host", at = "0304", points = 500, leader = "champion" },
      { seat = "green", name = "wing", at = "0306", points = 1000, leader = "hero" }])"),
                         "'"));
  const Session war = Owner("war");
  const std::vector<int> initiative = {6, 6, 5, 5, 4, 4};
  PlayAs(war, "", "begin-turn");
  PlayAs(war, "red", "ally with=green");
  PlayAs(war, "green", "ally with=red");
  PlayAs(war, "", "close-phase", initiative);
  PlayAs(war, "", "begin-turn");
  PlayAs(war, "blue", "plan army=blue-host to=0305");
  PlayAs(war, "", "close-phase", initiative);
  PlayAs(war, "", "close-phase");
  battle_ = "0305";
  FightAmbush(Owner(Start().value().scenario().id()));
  PlayAs(war, "green", "reinforce army=green-wing battle=0305", {1, 1});
  EXPECT_EQ(ReasonOf(Report().status()), "OTHER_ARMIES");

  const v1::CreateScenarioResponse made = Start().value();
  EXPECT_EQ(made.invitations(1).title(), "the High Elves, defending for Red and Green");
  EXPECT_EQ(made.invitations(4).title(), "Chaos, attacking for Blue");
  // 140 of 6,935 points is 30 of the allies' 1,500, and 160 of 7,110 is 11 of 500.
  FightAmbush(Owner(made.scenario().id()),
              {"kill character=seer-ilvaine", "kill character=warlord-skarn"});
  EXPECT_EQ(FieldsOf(Report().value()), "0305-turn-2 red blue-host 11 green-wing 20 red-host 10");
}

TEST_F(ScenarioTest, HandsLossesBackPointForPointToALargerArmy) {
  Begin("settings { key: 'army_points' value: '8000' }");
  ASSERT_TRUE(Start().ok());
  Fight();
  EXPECT_EQ(FieldsOf(Report().value()), "altdorf-turn-1 empire reikland 28 swords-of-chaos 160");
}

TEST_F(ScenarioTest, GivesAPlayingRefereeASeatOnTheirOwnSideAndNoOtherToken) {
  Begin();
  const std::string ben = Invite("war", "role: ROLE_REFEREE seat: 'empire'").token();
  const auto playing = Text<v1::AdjustRequest>(
      "settings { changes { key: 'referee' value: 'playing' } } reason: 'Ben plays'");
  ASSERT_EQ(Owner("war").Adjust(playing).status(), absl::OkStatus());
  referee_ = ben;
  EXPECT_EQ(ReasonOf(Start("settings { key: 'referee' value: 'neutral' }").status()), "SEALED");

  const v1::CreateScenarioResponse made = Start("attacker: 'empire'").value();
  ASSERT_EQ(made.invitations_size(), 6);
  EXPECT_EQ(made.invitations(0).title(), "the referee, as Chaos, attacking for the Empire");
  for (int i = 1; i < made.invitations_size(); ++i) EXPECT_EQ(made.invitations(i).token(), "");
  const Session referee = ledger_.Open(made.invitations(0).token(), "").value();
  EXPECT_EQ(referee.GetCampaign({}).value().caller().seat(), "chaos");
  const auto levy = Text<v1::InviteRequest>("role: ROLE_PLAYER seat: 'levy'");
  EXPECT_EQ(referee.Invite(levy).status(), absl::OkStatus());
  EXPECT_EQ(ReasonOf(referee.Invite(levy).status()), "SEALED");
}

TEST_F(ScenarioTest, SealsASeatedRefereeOfANeutralCampaignToo) {
  Begin();
  referee_ = Invite("war", "role: ROLE_REFEREE seat: 'empire'").token();
  EXPECT_EQ(ReasonOf(Start("settings { key: 'referee' value: 'neutral' }").status()), "SEALED");

  const v1::CreateScenarioResponse made = Start().value();
  for (int i = 1; i < made.invitations_size(); ++i) EXPECT_EQ(made.invitations(i).token(), "");
  const Session referee = ledger_.Open(made.invitations(0).token(), "").value();
  EXPECT_FALSE(referee.GetCampaign({}).value().sees_everything());
}

TEST_F(ScenarioTest, IsNotTakenForAnotherBattleWithTheSameIdAfterARewind) {
  BeginFrom("preset: 'hex-conquest'");
  const Session war = Owner("war");
  PlayAs(war, "", "begin-turn");
  const auto rewind =
      Text<v1::RewindRequest>("to_entry: ", HeadOf("war").number(), " reason: 'a slip'");
  const auto invade = [&](const std::string& army) {
    MoveByRuling(war, army, "0603");
    PlayAs(war, "", "close-phase");
  };
  battle_ = "0603-turn-1";
  invade("east-army");
  FightAmbush(Owner(Start().value().scenario().id()), {"kill character=warlord-skarn"});
  ASSERT_EQ(war.Rewind(rewind).status(), absl::OkStatus());
  EXPECT_EQ(List(battle_).value().scenarios_size(), 1);

  invade("south-army");
  EXPECT_EQ(ReasonOf(Report().status()), "OTHER_ARMIES");
  EXPECT_EQ(Start().value().scenario().id(), "war-0603-turn-1-2");
  ASSERT_EQ(war.Rewind(rewind).status(), absl::OkStatus());
  invade("east-army");
  EXPECT_EQ(FieldsOf(Report().value()), "0603-turn-1 north east-army 67");
}

TEST_F(ScenarioTest, IsListedByItsPlaceOnceDecidedAndPointsBackToItsCampaign) {
  Begin();
  ASSERT_TRUE(Start().ok());
  PlayAs(Owner("war"), "", "rule battle=altdorf winner=draw");
  EXPECT_EQ(List("Altdorf").value().scenarios_size(), 1);
  EXPECT_EQ(ReasonOf(List("nonsense").status()), "UNKNOWN_NAME");
  const auto lost =
      Owner(kScenario).ReportScenario(Text<v1::ReportScenarioRequest>("battle: 'altdorf'"));
  EXPECT_THAT(DetailOf(lost.status()).hint(), testing::StartsWith("muster use war"));
}

TEST_F(ScenarioTest, CutsALongCampaignsNameBetweenCharacters) {
  std::string name = "W";
  while (name.size() < 190) name += "ö";
  const Session war = Owner(Create(name));
  OpenBattleAtAltdorf(war);
  referee_ = war.Invite(Text<v1::InviteRequest>("role: ROLE_REFEREE")).value().token();
  EXPECT_EQ(Start().value().scenario().name(), name.substr(0, 183) + ": Altdorf turn 1");
  EXPECT_EQ(Start("again: true").value().scenario().name(),
            name.substr(0, 179) + ": Altdorf turn 1 (2)");
}

}  // namespace
}  // namespace muster::server

// FileService with a rules file: a check on a server, and what tables and turn sheets make of
// rules.
#include <thread>

#include "server/rules_check/checking.h"
#include "server/running_server.h"

namespace muster::server::rules_check {
namespace {

using testing::Contains;
using testing::Not;

class RulesService : public RunningServer {
 protected:
  absl::StatusOr<v1::CheckRulesResponse> Check(const std::string& token, int seasons) const {
    return client_.Ask<v1::CheckRulesResponse>(token, RequestFor(kRaids, seasons));
  }

  void CreateRaids(const std::string& more) {
    v1::CreateCampaignRequest request;
    request.set_name("raids");
    request.set_toml(kRaids + more);
    ASSERT_EQ(client_.Start(kOwner, request)->Finish(), absl::OkStatus());
  }

  // Until a short check gets this answer.
  bool AwaitCode(absl::StatusCode code) const {
    for (int tries = 0; tries < 500; ++tries) {
      if (Check(kOwner, 0).status().code() == code) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return false;
  }
};

TEST_F(RulesService, TheOwnerNeedsNoCampaignAndAPlayerMayNotCheck) {
  EXPECT_EQ(Check(kOwner, 1).value().seasons(), 1);
  EXPECT_TRUE(store_.ListCampaigns("", 10)->empty());
  const std::string war = Create("war");
  EXPECT_EQ(Check(Invite(war, "role: ROLE_REFEREE").token(), 1).value().seasons(), 1);
  EXPECT_EQ(Check(Invite(war, "role: ROLE_PLAYER seat: 'chaos'").token(), 1).status().code(),
            absl::StatusCode::kPermissionDenied);
}

TEST_F(RulesService, OneCheckRunsAtATimeWhilePlayGoesOnAndStopsIfItsCallerGoes) {
  const std::string war = Create("war");
  std::unique_ptr<ClientCall> slow;
  // A short check may get in first, and it is then the slow one that is refused.
  for (int tries = 0; tries < 20; ++tries) {
    slow = client_.Start(kOwner, RequestFor(kRaids, 1'000));
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    if (!Check(kOwner, 0).ok()) break;
  }
  EXPECT_EQ(Check(kOwner, 0).status().code(), absl::StatusCode::kResourceExhausted);
  const int64_t head = HeadOf(war).number();
  EXPECT_EQ(Gift(war), head + 1);
  slow.reset();
  EXPECT_TRUE(AwaitCode(absl::StatusCode::kOk));
}

TEST_F(RulesService, ACheckEndsAtTheTimeLimitWithWhatItHasPlayed) {
  const auto hurried = Server::Start(ledger_, rules::BuiltIn(), {}, {},
                                     {.check_time = std::chrono::milliseconds(300)})
                           .value();
  const auto report = GrpcClient(hurried->endpoint().Address())
                          .Ask<v1::CheckRulesResponse>(kOwner, RequestFor(kRaids, 1'000))
                          .value();
  EXPECT_LT(report.seasons(), 1'000);
  EXPECT_THAT(report.findings().notes(), ElementsAre(HasSubstr("ran out of time")));
}

TEST_F(RulesService, NoTableHoldsRulesAndOneOfPhasesLeavesTheirScripts) {
  const std::string phases = "[[club.phases]]\nid = 'raids'\non_start = 'say(\"Go.\")'\n";
  CreateRaids(phases);
  const auto request = Text<v1::GetTemplatesRequest>("campaign: 'raids'");
  std::map<std::string, std::vector<std::string>> columns;
  const auto reply = client_.Ask<v1::GetTemplatesResponse>(kOwner, request).value();
  for (const v1::Template& made : reply.templates())
    columns[made.table()] = {made.columns().begin(), made.columns().end()};
  for (const char* list : {"actions", "computed", "examples", "script-lines"})
    EXPECT_FALSE(columns.contains(list)) << list;
  EXPECT_THAT(columns["phases"], ElementsAre("id", "name", "days", "allows"));
  EXPECT_THAT(columns["turn-sheet"], AllOf(Contains("target"), Not(Contains("action"))));

  auto reading = Text<v1::ReadSettingsRequest>(
      "tables { file { name: 'phases.csv' content: 'id,days\\nraids,7' } }");
  reading.mutable_toml()->set_content(kRaids + phases);
  const auto read = client_.Ask<v1::ReadSettingsResponse>(kOwner, reading).value();
  EXPECT_THAT(read.toml(), AllOf(HasSubstr("days = 7"), HasSubstr("Go.")));
  EXPECT_EQ(read.source(), kRaids + phases);
  reading.mutable_tables(0)->set_table("actions");
  EXPECT_THAT(
      client_.Ask<v1::ReadSettingsResponse>(kOwner, reading)->findings().faults(0).sentence(),
      HasSubstr("there is no table"));
}

TEST_F(RulesService, ATurnSheetGivesActionsWithTheirFields) {
  CreateRaids(R"(
[[club.actions]]
id = "pay-troops"
fields = [{ id = "war-chest", holds = "number" }, { id = "loudly", holds = "flag" }]
does = 'say("{me} pays {n}.", { n = loudly and war_chest or 0 })'
)");
  auto request = Text<v1::ReadTurnSheetRequest>("campaign: 'raids'");
  request.mutable_file()->set_content(
      "Seat,Action,Target,War chest,Loudly,Dice\n"
      "ash,Raid,Birch Company,,,4 4\n"
      "birch,Pay troops,,\"1,200\",yes,\n");
  const auto read = client_.Ask<v1::ReadTurnSheetResponse>(kOwner, request).value();
  ASSERT_EQ(read.preview().entries_size(), 2) << read.DebugString();
  EXPECT_THAT(read.preview().entries(0).summary(), HasSubstr("for 3 gold"));
  EXPECT_THAT(read.preview().entries(1).summary(), testing::ContainsRegex("pays 1,?200"));

  request.mutable_file()->set_content("seat,verb,target\nash,raid,birch\nash,pay-troops,birch\n");
  EXPECT_THAT(
      client_.Ask<v1::ReadTurnSheetResponse>(kOwner, request)->findings().faults(0).sentence(),
      HasSubstr("row 3, column C (target): pay-troops has no such field"));
}

}  // namespace
}  // namespace muster::server::rules_check

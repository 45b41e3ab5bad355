// What the log and the metrics tell, and what they must not.
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <filesystem>
#include <map>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"
#include "muster/store/v1/backup.pb.h"

namespace muster::e2e {
namespace {

using ::testing::IsEmpty;

// Read as docs/storage.md describes the file.
std::vector<std::string> SeedsAndKeysIn(absl::string_view backup) {
  std::vector<std::string> secrets;
  for (backup.remove_prefix(15); !backup.empty();) {
    size_t size = 0;
    for (const unsigned char byte : backup.substr(0, 8)) size = size << 8 | byte;
    store::v1::BackupPart part;
    EXPECT_TRUE(part.ParseFromString(std::string(backup.substr(8, size))));
    if (part.has_seed()) secrets.push_back(part.seed());
    if (part.has_campaign()) secrets.push_back(part.campaign().invitation_key());
    backup = backup.substr(8 + size + 32);
  }
  return secrets;
}

std::vector<std::string> Leaks(const std::string& text, const std::vector<std::string>& secrets) {
  std::vector<std::string> found;
  for (const std::string& secret : secrets) {
    for (const std::string& form :
         {secret, absl::BytesToHexString(secret), absl::Base64Escape(secret),
          absl::WebSafeBase64Escape(secret), absl::CEscape(secret)}) {
      if (absl::StrContains(text, form)) found.push_back(form);
    }
  }
  return found;
}

class Observing : public Club {
 protected:
  void SetUp() override {
    Club::SetUp();
    StopServer();
    musterd_ = organiser_.Start(
        "exec musterd --data data --web 127.0.0.1:0 --log-level debug "
        "--metrics 127.0.0.1:0 --listen " +
        address_);
    ASSERT_TRUE(musterd_->Await("/metrics\n")) << musterd_->Finish();
    StartCampaign("--with reserves,casualties");
  }

  // `port` is "web" or "metrics".
  std::string Url(const std::string& port) const {
    const std::string& line = musterd_->so_far().out;
    const size_t start = line.find(port + "=") + port.size() + 1;
    return line.substr(start, line.find_first_of(" \n", start) - start);
  }

  std::string Curl(const std::string& words) const {
    return organiser_.Run("curl -s --noproxy '*' " + words);
  }

  // Uses secrets in every way that could reach a log, and gives them.
  std::vector<std::string> HandleSecrets() {
    const std::string token = Trimmed(organiser_.Run("muster invite spectator --token-only"));
    const std::string roster =
        "muster do roster army=reikland units.0.name=Hidden-Halberdiers units.0.points=200 "
        "--note Hidden-plan units.0.models=";
    ben_.Run(roster + "20");
    EXPECT_EQ(ben_.Try(roster + "Hidden-slip").exit, 1);
    EXPECT_EQ(ada_.Try("muster status --token Hidden-guess").exit, 4);
    Curl(absl::StrCat("-H 'Authorization: Bearer ", token, "' --json '{\"Hidden-field\":1}' ",
                      Url("web"), "/muster.v1.PlayService/GetView"));
    Curl(absl::StrCat("--json '{}' ", Url("web"), "/muster.v1.PlayService/", token));
    organiser_.Run("muster do begin-turn && muster dice rotate && muster backup safe");

    const std::string backup = ContentOf(*std::filesystem::directory_iterator(folder_ / "safe"));
    std::vector<std::string> secrets = SeedsAndKeysIn(backup);
    EXPECT_EQ(secrets.size(), 7) << "a key, and three pairs of seeds";
    secrets.emplace_back("Hidden-");
    for (const std::string& secret : secrets) {
      EXPECT_THAT(Leaks(backup, {secret}), Not(IsEmpty())) << "the search must be able to find it";
    }
    secrets.insert(secrets.end(), {OwnerToken(), token, "Winter", "winter"});
    return secrets;
  }

  std::unique_ptr<Process> musterd_;
};

TEST_F(Observing, TheLogIsJsonAndHoldsNoSecret) {
  const std::vector<std::string> secrets = HandleSecrets();
  const std::string log = musterd_->Stop(SIGTERM).err;
  EXPECT_THAT(Leaks(log, secrets), IsEmpty());

  std::map<std::string, int> events;
  for (const std::string& line : LinesOf(log)) {
    google::protobuf::Struct object;
    ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(line, &object).ok()) << line;
    EXPECT_TRUE(object.fields().contains("time") && object.fields().contains("level")) << line;
    ++events[object.fields().at("event").string_value()];
  }
  for (const char* event : {"started", "backup_sent", "stopping"}) EXPECT_EQ(events[event], 1);
  EXPECT_THAT(log, HasSubstr(R"("event":"call","method":"Submit","code":"OK")"));
  EXPECT_THAT(log, HasSubstr(R"("code":"UNAUTHENTICATED")"));
}

TEST_F(Observing, MetricsCountWhatHappenedAndNameNothing) {
  const std::string no_backup = "\nmuster_last_backup_timestamp_seconds 0\n";
  EXPECT_THAT(Curl(Url("metrics")), HasSubstr(no_backup));
  const std::vector<std::string> secrets = HandleSecrets();
  const std::string metrics = Curl(Url("metrics"));
  EXPECT_THAT(Leaks(metrics, secrets), IsEmpty());
  EXPECT_THAT(metrics,
              AllOf(HasSubstr("\nmuster_calls_total{code=\"OK\",method=\"Invite\"} 3\n"),
                    HasSubstr("\nmuster_open_calls{method=\"Invite\"} 0\n"),
                    HasSubstr(absl::StrCat("\nmuster_entries_total ", organiser_.Head(), "\n")),
                    Not(HasSubstr(no_backup))));
  EXPECT_THAT(Curl(Url("web") + "/metrics"), Not(HasSubstr("muster_calls_total")));
  EXPECT_THAT(Curl("--json '{}' " + Url("metrics") + "/../muster.v1.ServerService/GetServer"),
              HasSubstr("serves only /metrics"));
}

TEST_F(Club, AServerThatKeepsOneCampaignLoadedServesTwoInTurn) {
  StopServer();
  ASSERT_NO_FATAL_FAILURE(StartServer("--loaded-campaigns 1"));
  organiser_.Run("muster new a --preset hex-conquest && muster new b --preset hex-conquest");
  for (const char* campaign : {"a", "b", "a"}) {
    organiser_.Run(
        absl::StrCat("muster adjust reserve:north 5 --reason owed --yes --campaign ", campaign));
  }
  EXPECT_EQ(organiser_.Balance("reserve:north --campaign a"), 6'010);
  EXPECT_EQ(organiser_.Balance("reserve:north --campaign b"), 6'005);
}

TEST_F(Club, AScriptPastItsRateIsSlowedDownAndNotStopped) {
  StartCampaign();
  StopServer();
  ASSERT_NO_FATAL_FAILURE(StartServer("--rate-limit 1 --log-level debug"));
  // After the first, each run makes one call. A burst is 10.
  ada_.Run("muster head");
  ada_.Run(
      "for i in {1..13}; do muster head & runs+=($!); done; "
      "for run in ${runs[@]}; do wait $run || exit; done");
  EXPECT_THAT(StopServer().err, HasSubstr("RESOURCE_EXHAUSTED"));
}

}  // namespace
}  // namespace muster::e2e

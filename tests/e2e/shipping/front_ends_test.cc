// Other programs as clients: the Python example, and the calls on the API page.
#include <regex>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

using ::testing::ContainsRegex;

class PythonExample : public Club {
 protected:
  std::string Example(const std::string& token, const std::string& words) const {
    return absl::StrCat("MUSTER_SERVER=", address_, " MUSTER_TOKEN=", token,
                        " MUSTER_CAMPAIGN=winter-war PYTHONPATH=modules exec /usr/bin/python3 '",
                        MUSTER_SOURCE_DIR, "/clients/python/example.py' ", words);
  }
};

TEST_F(PythonExample, PlaysATurnAndFollowsTheLogAcrossARestart) {
  organiser_.Run("'" MUSTER_SOURCE_DIR "/clients/python/generate' modules");
  StartCampaign();
  const std::string spectator = Trimmed(organiser_.Run("muster invite spectator --token-only"));
  const auto follower = ben_.Start(Example(spectator, "follow"));
  ASSERT_TRUE(follower->Await("#5 ")) << follower->so_far();

  const Outcome refused = ben_.Try(Example(spectator, "play"));
  EXPECT_EQ(refused.exit, 1);
  EXPECT_EQ(refused.err, "SPECTATOR: a spectator may not give \"Begin turn\"\n");

  const std::string played = organiser_.Run(Example(OwnerToken(), "play"));
  EXPECT_THAT(played, AllOf(StartsWith("#6 Turn 1 begins."), HasSubstr("to begin turn 2")));
  EXPECT_EQ(organiser_.Run("muster log --json | jq -r '.entries[] | select(.verb == \"move\") "
                           "| .actor.seat' | sort"),
            "chaos\nempire\n");

  StopServer();
  ASSERT_NO_FATAL_FAILURE(StartServer());
  BeginTurn();
  ASSERT_TRUE(follower->Await(absl::StrCat("#", organiser_.Head(), " "))) << follower->so_far();
  EXPECT_THAT(follower->so_far().out, HasSubstr("Turn 2 begins."));
  const std::vector<std::string> followed = LinesOf(follower->Stop(SIGINT).out);
  ASSERT_EQ(std::ssize(followed), organiser_.Head());
  for (int i = 0; i < std::ssize(followed); ++i) EXPECT_EQ(EntryIn(followed[i]), i + 1);
}

TEST_F(PythonExample, StreamsCommandsAndGoesOnAfterARefusal) {
  organiser_.Run("'" MUSTER_SOURCE_DIR "/clients/python/generate' modules");
  StartCampaign();
  BeginTurn();
  const int64_t head = organiser_.Head();
  Overwrite(folder_ / "orders.txt", "move army=swords-of-chaos to=nowhere\n\nno-such-verb\npass\n");
  const Outcome streamed = organiser_.Try(Example(OwnerToken(), "stream --as chaos < orders.txt"));
  EXPECT_EQ(streamed.exit, 1);
  EXPECT_THAT(LinesOf(streamed.out),
              testing::ElementsAre(HasSubstr("nowhere"), StartsWith("UNKNOWN_NAME: "),
                                   StartsWith(absl::StrCat("#", head + 1, " Chaos passes"))));
  EXPECT_EQ(organiser_.Head(), head + 1);
}

TEST_F(PythonExample, WritesPrivateExportsAndAnswersOnlyWhatItHasSeen) {
  organiser_.Run("'" MUSTER_SOURCE_DIR "/clients/python/generate' modules");
  StartCampaign();
  MarchOnMiddenheim();
  organiser_.Run("touch log.jsonl && chmod 644 log.jsonl && " +
                 Example(OwnerToken(), "export jsonl log.jsonl"));
  EXPECT_EQ(organiser_.Run("stat -c %a log.jsonl"), "600\n");
  EXPECT_EQ(std::ssize(LinesOf(ContentOf(folder_ / "log.jsonl"))), organiser_.Head());

  Overwrite(folder_ / "script.py", R"(
import subprocess, sys
from example import Argument, Campaign, Order, grpc, refusal_of

def reason(call):
    try:
        call()
        return "OK"
    except grpc.RpcError as error:
        global request_id
        request_id = error.request_id
        return refusal_of(error).reason

def report(winner):
    subprocess.run(["muster", "do", "report", "battle=middenheim-turn-1", f"winner={winner}",
                    "--as", "chaos", "--attach", "script.py"], check=True, capture_output=True)

channel = grpc.insecure_channel(sys.argv[1], [("grpc.enable_http_proxy", 0)])
war = Campaign(channel, sys.argv[2], "winter-war")
confirm = Order(verb="confirm", seat="empire",
                arguments=[Argument(key="battle", value="middenheim-turn-1")])
report("empire")
first = next(war.follow(war.view().entry - 1))
report("chaos")
print(reason(lambda: war.submit(confirm)), war.find_request(request_id))
war.view()
print(reason(lambda: war.submit(confirm)))
print(*(reason(lambda: war.withdraw_file(first.number, first.attachments[0].sha256)) for _ in "12"))
print(reason(lambda: war.confirm_members([])))
)");
  EXPECT_EQ(organiser_.Run(absl::StrCat("PYTHONPATH=modules:'" MUSTER_SOURCE_DIR
                                        "/clients/python' /usr/bin/python3 -B script.py ",
                                        address_, " ", OwnerToken())),
            "REPLACED None\nOK\nOK ALREADY_WITHDRAWN\nNOTHING_TO_CONFIRM\n");
}

class ApiPage : public Club {
 protected:
  ApiPage() { web_ = "127.0.0.1:0"; }

  // Runs the page's `sh` block that calls `program`, against this test's server.
  std::string RunCallsOf(const std::string& program) {
    organiser_.Run("muster new 'Winter War' --preset storm-of-chaos --with reserves");
    const std::string link = organiser_.Run("muster invite spectator");
    std::smatch web;
    EXPECT_TRUE(std::regex_search(link, web, std::regex("http://([^/]+)/"))) << link;

    const std::string page = ContentOf(MUSTER_SOURCE_DIR "/docs/api.md");
    const std::regex block("```sh\n([^`]*)```");
    for (std::sregex_iterator each(page.begin(), page.end(), block), end; each != end; ++each) {
      if (!absl::StrContains((*each)[1].str(), "\n" + program + " ")) continue;
      return organiser_.Run(
          kWithGrpcurl +
          ("set -e\n" + absl::StrReplaceAll((*each)[1].str(), {{"127.0.0.1:7460", address_},
                                                               {"127.0.0.1:7461", web[1].str()}})));
    }
    ADD_FAILURE() << "The page has no calls of " << program;
    return "";
  }

  // The opening reserve, and then the turn that the page begins, with its new seeds.
  void ExpectThePagesResults(const std::string& printed) {
    EXPECT_THAT(printed, AllOf(ContainsRegex("\"amount\": ?\"1000\""), HasSubstr("Turn 1 begins."),
                               HasSubstr("## Winter War: turn 1")));
    EXPECT_EQ(organiser_.Head(), 5);
  }

  static constexpr char kWithGrpcurl[] = "PATH=$PATH:'" MUSTER_BIN_DIR "/../grpcurl/bin'\n";
};

TEST_F(ApiPage, ItsCurlCallsWork) { ExpectThePagesResults(RunCallsOf("curl")); }

TEST_F(ApiPage, ItsGrpcurlCallsWork) {
  if (ada_.Try(absl::StrCat(kWithGrpcurl, "command -v grpcurl")).exit != 0) {
    GTEST_SKIP() << "There is no grpcurl on the PATH. With micromamba, tools/test installs one.";
  }
  const std::string printed = RunCallsOf("grpcurl");
  EXPECT_THAT(printed, AllOf(HasSubstr("muster.v1.PlayService\n"), HasSubstr("rpc Submit")));
  ExpectThePagesResults(printed);
}

}  // namespace
}  // namespace muster::e2e

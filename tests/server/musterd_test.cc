// The program itself: its folder, its output and its exit status.
#include <csignal>
#include <thread>

#include "absl/strings/ascii.h"
#include "server/musterd_process.h"
#include "server/running_server.h"
#include "support/scratch_folder.h"

namespace muster::server {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class MusterdTest : public testing::Test {
 protected:
  MusterdProcess Start() {
    return MusterdProcess({"--data", data_, "--listen", "127.0.0.1:0", "--web", "off"});
  }

  std::string OwnerToken() {
    return std::string(absl::StripAsciiWhitespace(ContentOf(data_ / "owner.token")));
  }

  absl::Status Create(const GrpcClient& client) {
    const auto request = Text<v1::CreateCampaignRequest>("name: 'war' preset: 'storm-of-chaos'");
    return client.Start(OwnerToken(), request)->Finish();
  }

  ScratchFolder folder_;
  const fs::path data_ = folder_ / "club/data";
};

TEST_F(MusterdTest, MakesAPrivateFolderAndPrintsOneLine) {
  MusterdProcess musterd = Start();
  ASSERT_EQ(Create(GrpcClient(musterd.Address())), absl::OkStatus());
  musterd.Signal(SIGINT);
  EXPECT_EQ(musterd.ExitStatus(), 0);
  EXPECT_THAT(musterd.Output(), testing::MatchesRegex("listening grpc=127.0.0.1:[1-9][0-9]*\n"));
  EXPECT_THAT(musterd.Log(), testing::Not(HasSubstr(OwnerToken())));
  EXPECT_EQ(fs::status(data_).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(data_ / "owner.token").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(MusterdTest, EndsItsWatchersOnSigtermAndComesBackAsItWas) {
  MusterdProcess first = Start();
  const GrpcClient client(first.Address());
  ASSERT_EQ(Create(client), absl::OkStatus());
  const std::string token = OwnerToken();
  const auto watch = client.Start(token, Text<v1::WatchRequest>("campaign: 'war'"));
  watch->AwaitHeaders();
  first.Signal(SIGTERM);
  EXPECT_EQ(ReasonOf(watch->Finish()), "SERVER_STOPPING");
  EXPECT_EQ(first.ExitStatus(), 0);

  MusterdProcess second = Start();
  const auto request = Text<v1::GetHeadRequest>("campaign: 'war'");
  EXPECT_EQ(GrpcClient(second.Address()).Start(token, request)->Finish(), absl::OkStatus());
}

TEST_F(MusterdTest, RefusesAFolderThatIsInUse) {
  MusterdProcess first = Start();
  const GrpcClient client(first.Address());
  MusterdProcess second = Start();
  EXPECT_EQ(second.ExitStatus(), 1);
  EXPECT_THAT(second.Log(), HasSubstr("in use by another musterd"));
  EXPECT_EQ(Create(client), absl::OkStatus());
}

TEST_F(MusterdTest, WillNotServeWithAnEmptyOwnerToken) {
  Start().Address();
  Overwrite(data_ / "owner.token", "\n");
  MusterdProcess musterd = Start();
  EXPECT_EQ(musterd.ExitStatus(), 1);
  EXPECT_THAT(musterd.Log(), HasSubstr("does not hold a token"));
}

TEST_F(MusterdTest, TellsBadUsageFromFailure) {
  EXPECT_EQ(MusterdProcess({"--help"}).ExitStatus(), 0);
  EXPECT_EQ(MusterdProcess({"--listen", "127.0.0.1:0"}).ExitStatus(), 2);
  EXPECT_EQ(MusterdProcess({"--data", data_, "--listen", "7460"}).ExitStatus(), 2);
  EXPECT_EQ(MusterdProcess({"--data", data_, "--tls-key", MUSTER_BIN_DIR "/musterd"}).ExitStatus(),
            2);
  EXPECT_FALSE(fs::exists(data_));

  MusterdProcess verify({"verify", folder_ / "absent"});
  EXPECT_EQ(verify.ExitStatus(), 1);
  EXPECT_THAT(verify.Log(), HasSubstr("absent: No such file"));
}

}  // namespace
}  // namespace muster::server

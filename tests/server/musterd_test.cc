// The program itself: its folder, its output and its exit status.
#include "server/musterd.h"

#include <csignal>
#include <thread>

#include "absl/strings/ascii.h"
#include "server/running_server.h"
#include "support/scratch_folder.h"

namespace muster::server {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class MusterdTest : public testing::Test {
 protected:
  Musterd Start() { return Musterd({"--data", data_, "--listen", "127.0.0.1:0", "--web", "off"}); }

  std::string OwnerToken() {
    return std::string(absl::StripAsciiWhitespace(ContentOf(data_ / "owner.token")));
  }

  absl::Status Create(const Caller& caller) {
    const auto request = Text<v1::CreateCampaignRequest>("name: 'war' preset: 'storm-of-chaos'");
    return caller.Start(OwnerToken(), request)->Finish();
  }

  ScratchFolder folder_;
  const fs::path data_ = folder_ / "club/data";
};

TEST_F(MusterdTest, MakesAPrivateFolderAndPrintsOneLine) {
  Musterd musterd = Start();
  ASSERT_EQ(Create(Caller(musterd.Address())), absl::OkStatus());
  musterd.Signal(SIGINT);
  EXPECT_EQ(musterd.ExitStatus(), 0);
  EXPECT_THAT(musterd.Output(), testing::MatchesRegex("listening grpc=127.0.0.1:[1-9][0-9]*\n"));
  EXPECT_THAT(musterd.Log(), testing::Not(HasSubstr(OwnerToken())));
  EXPECT_EQ(fs::status(data_).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(data_ / "owner.token").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(MusterdTest, EndsItsWatchersOnSigtermAndComesBackAsItWas) {
  Musterd first = Start();
  const Caller caller(first.Address());
  ASSERT_EQ(Create(caller), absl::OkStatus());
  const std::string token = OwnerToken();
  const auto watch = caller.Start(token, Text<v1::WatchRequest>("campaign: 'war'"));
  watch->AwaitHeaders();
  first.Signal(SIGTERM);
  EXPECT_EQ(ReasonOf(watch->Finish()), "SERVER_STOPPING");
  EXPECT_EQ(first.ExitStatus(), 0);

  Musterd second = Start();
  const auto request = Text<v1::GetHeadRequest>("campaign: 'war'");
  EXPECT_EQ(Caller(second.Address()).Start(token, request)->Finish(), absl::OkStatus());
}

TEST_F(MusterdTest, RefusesAFolderThatIsInUse) {
  Musterd first = Start();
  const Caller caller(first.Address());
  Musterd second = Start();
  EXPECT_EQ(second.ExitStatus(), 1);
  EXPECT_THAT(second.Log(), HasSubstr("in use by another musterd"));
  EXPECT_EQ(Create(caller), absl::OkStatus());
}

TEST_F(MusterdTest, WillNotServeWithAnEmptyOwnerToken) {
  Start().Address();
  Overwrite(data_ / "owner.token", "\n");
  Musterd musterd = Start();
  EXPECT_EQ(musterd.ExitStatus(), 1);
  EXPECT_THAT(musterd.Log(), HasSubstr("does not hold a token"));
}

TEST_F(MusterdTest, TellsBadUsageFromFailure) {
  EXPECT_EQ(Musterd({"--help"}).ExitStatus(), 0);
  EXPECT_EQ(Musterd({"--listen", "127.0.0.1:0"}).ExitStatus(), 2);
  EXPECT_EQ(Musterd({"--data", data_, "--listen", "7460"}).ExitStatus(), 2);
  EXPECT_EQ(Musterd({"--data", data_, "--tls-key", MUSTER_BIN_DIR "/musterd"}).ExitStatus(), 2);
  EXPECT_FALSE(fs::exists(data_));

  Musterd verify({"verify", folder_ / "absent"});
  EXPECT_EQ(verify.ExitStatus(), 1);
  EXPECT_THAT(verify.Log(), HasSubstr("absent: No such file"));
}

}  // namespace
}  // namespace muster::server

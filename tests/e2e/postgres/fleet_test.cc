// What a host and a club do over PostgreSQL, through the real programs.
#include "e2e/postgres/fleet.h"

namespace muster::e2e {
namespace {

std::string TokenOfLink(const std::string& link) {
  return Trimmed(link.substr(link.find('#') + 1));
}

TEST_F(Fleet, AnyServerTakesAnyRequest) {
  for (int i = 0; i < 2; ++i) AddServer(primary_.Url());
  EXPECT_FALSE(std::filesystem::exists(folder_ / "data1/owner.token"));
  NewCampaign(1, "war");
  const Person ada(folder_ / "", "ada");
  const std::string token = TokenOfLink(organiser_.Run(AsOwner(0, "invite chaos")));
  EXPECT_EQ(ada.Run(On(1, token, "head")), organiser_.Run(AsOwner(0, "head")));
  EXPECT_THAT(ada.Try(On(1, token, "backup safe")).err, HasSubstr("only the server's owner"));

  const auto watch = ada.Start("exec " + On(1, token, "watch --after 1"));
  ASSERT_TRUE(watch->Await("#3"));
  organiser_.Run("head -c 3000000 /dev/urandom > photo.jpg");
  const int64_t entry = EntryIn(
      organiser_.Run(AsOwner(0, "adjust reserve:chaos 5 --reason owed --attach photo.jpg --yes")));
  ada.Run(On(1, token, absl::StrCat("attachment ", entry, " -o copy.jpg")) +
          " && cmp photo.jpg copy.jpg");

  // The audit checks that the second server rolled with the seed that the first one made.
  organiser_.Run(AsOwner(0, "dice rotate"));
  organiser_.Run(AsOwner(1, "do begin-turn"));
  EXPECT_THAT(organiser_.Run(AsOwner(0, "audit")), HasSubstr("Everything agrees"));
  EXPECT_TRUE(watch->Await(absl::StrCat("#", entry + 2)));

  organiser_.Run(AsOwner(0, "revoke chaos --reason left"));
  EXPECT_THAT(watch->Finish().err, HasSubstr("revoked"));
  EXPECT_THAT(ada.Try(On(1, token, "head")).err, HasSubstr("revoked"));

  const auto owners_watch = organiser_.Start("exec " + AsOwner(1, "watch --after 1"));
  ASSERT_TRUE(owners_watch->Await("#3"));
  organiser_.Run("musterd new-owner-token --data fresh --store '" + primary_.Url() + "'");
  EXPECT_THAT(owners_watch->Finish().err, HasSubstr("has been replaced"));
  for (int server = 0; server < 2; ++server) {
    EXPECT_THAT(organiser_.Try(AsOwner(server, "head")).err, HasSubstr("does not know that token"));
    organiser_.Run(On(server, TokenIn("fresh"), "head --campaign war"));
  }
}

TEST_F(Fleet, ACampaignMovesBetweenStoresWithItsFingerprint) {
  AddServer("");
  organiser_.Run("mkdir data1 && cp data0/owner.token data1");
  AddServer(primary_.Url());
  NewCampaign(0, "war");
  organiser_.Run(AsOwner(0, "do begin-turn"));
  organiser_.Run(AsOwner(0, "export --format archive -o there.muster"));
  organiser_.Run(On(1, TokenIn("data0"), "import there.muster"));
  // The start and the turn, each with its seeds, and the record of the archive.
  EXPECT_EQ(organiser_.Run(AsOwner(1, "head --at 5")), organiser_.Run(AsOwner(0, "head --at 5")));

  organiser_.Run(AsOwner(1, "export --format archive -o back.muster"));
  organiser_.Run(On(0, TokenIn("data0"), "import back.muster --name back"));
  // Then the import with its seeds, and the record of the second archive.
  EXPECT_EQ(organiser_.Run(On(0, TokenIn("data0"), "head --at 8 --campaign back")),
            organiser_.Run(AsOwner(1, "head --at 8")));
}

TEST_F(Fleet, WithItsDatabaseAwayGivesAdviceThatCanBeFollowed) {
  AddServer(primary_.Url());
  NewCampaign(0, "war");
  primary_.Crash();
  const Outcome outcome = organiser_.Try(On(0, TokenIn("data0"), "log --campaign war"));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("storage failed"), HasSubstr("the same again"),
                                 testing::Not(HasSubstr("request id"))));
}

TEST_F(Fleet, ABackupRestoresIntoEitherStore) {
  AddServer(primary_.Url());
  NewCampaign(0, "war");
  const std::string token = TokenOfLink(organiser_.Run(AsOwner(0, "invite chaos")));
  organiser_.Run(On(0, TokenIn("data0"), "backup safe"));
  const std::string head = organiser_.Run(AsOwner(0, "head"));

  primary_.Sql("CREATE DATABASE second");
  const std::string second = " --data data1 --store '" + primary_.Url("second") + "'";
  EXPECT_THAT(organiser_.Try("head -c -1 safe/* > cut && musterd restore cut" + second).err,
              HasSubstr("cut short"));
  organiser_.Run("musterd restore safe" + second);
  EXPECT_THAT(organiser_.Try("musterd restore safe" + second).err,
              HasSubstr("already has campaigns"));
  EXPECT_THAT(organiser_.Try("musterd repair" + second).err, HasSubstr("not PostgreSQL"));
  organiser_.Run("musterd restore safe --data data2");

  AddServer(primary_.Url("second"));
  AddServer("");
  for (const int server : {1, 2}) {
    const std::string owner = TokenIn(absl::StrCat("data", server));
    EXPECT_THAT(organiser_.Try(AsOwner(server, "head")).err, HasSubstr("does not know that token"));
    EXPECT_THAT(organiser_.Try(On(server, token, "head")).err, HasSubstr("confirm"));
    organiser_.Run(On(server, owner, "confirm-members --yes --campaign war"));
    EXPECT_EQ(organiser_.Run(On(server, token, "head --at " + head.substr(0, head.find(' ')))),
              head);
    EXPECT_THAT(organiser_.Run(On(server, token, "audit")), HasSubstr("Everything agrees"));
  }
}

TEST_F(Fleet, ADatabaseThatWasPutBackByOtherMeansRecordsItsRestore) {
  AddServer(primary_.Url());
  NewCampaign(0, "war");
  const std::string token = TokenOfLink(organiser_.Run(AsOwner(0, "invite chaos")));
  organiser_.Run("musterd record-restore --data fresh --store '" + primary_.Url() + "'");
  EXPECT_THAT(organiser_.Try(AsOwner(0, "head")).err, HasSubstr("does not know that token"));
  EXPECT_THAT(organiser_.Try(On(0, token, "head")).err, HasSubstr("confirm"));
  organiser_.Run(On(0, TokenIn("fresh"), "confirm-members --yes --campaign war"));
  organiser_.Run(On(0, token, "head"));
}

TEST_F(Fleet, NoServerStartsWithoutTheCampaignsThatItHad) {
  const std::string serve = "timeout 20 musterd --listen 127.0.0.1:0 --web off --data ";
  const std::string database = " --store '" + primary_.Url() + "'";
  const auto expect_refusal = [&](const std::string& flags, const std::string& words) {
    const Outcome outcome = organiser_.Try(serve + flags);
    EXPECT_EQ(outcome.exit, 1) << flags;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(words), HasSubstr("\nTry: ")));
  };
  AddServer(primary_.Url());
  NewCampaign(0, "war");
  AddServer(primary_.Url());
  AddServer("");
  organiser_.Run(On(0, TokenIn("data0"), "backup safe"));
  for (const auto& server : servers_) server->Stop(SIGTERM);

  expect_refusal("data1", "was last served from PostgreSQL");
  primary_.Sql("TRUNCATE muster.campaigns, muster.entries, muster.blobs, muster.tokens");
  expect_refusal("data1" + database, "has been wiped");
  primary_.Sql("TRUNCATE muster.format");
  expect_refusal("data0" + database, "has been emptied");
  primary_.Sql("DROP SCHEMA muster CASCADE");
  expect_refusal("data0" + database, "has been wiped");
  expect_refusal("data2" + database, "would not be served");

  organiser_.Run("musterd restore safe --data data0" + database);
  EXPECT_TRUE(organiser_.Start("exec " + serve + "data1" + database)->Await("listening"));
}

TEST_F(Fleet, NoComplaintHoldsThePassword) {
  const std::string url = "'" + primary_.Url() + "'";
  const std::string serve = "musterd --listen 127.0.0.1:0 --web off ";
  for (const std::string& flags :
       {"--data d " + url, "--data d --stor=" + url, "--data " + url, "--data d --log-level " + url,
        "--data d --store x" + url, std::string("--data d --store ''")}) {
    const Outcome outcome = organiser_.Try(serve + flags);
    EXPECT_EQ(outcome.exit, 2) << flags;
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(ScratchPostgres::kPassword)));
  }
  for (const std::string& line : {"musterd verify " + url, "musterd restore --data d " + url}) {
    EXPECT_THAT(organiser_.Try(line).err,
                AllOf(HasSubstr("--store"), Not(HasSubstr(ScratchPostgres::kPassword))));
  }
  primary_.Crash();
  const Outcome away = organiser_.Try(serve + "--data d --store " + url);
  EXPECT_EQ(away.exit, 1);
  EXPECT_THAT(away.err, AllOf(HasSubstr("cannot connect to PostgreSQL"),
                              Not(HasSubstr(ScratchPostgres::kPassword))));
}

}  // namespace
}  // namespace muster::e2e

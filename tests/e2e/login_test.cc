// Links, logins and the way to the server.
#include "absl/strings/str_cat.h"
#include "e2e/fixture.h"
#include "e2e/proxy.h"

namespace muster::e2e {
namespace {

using Login = Club;

TEST_F(Login, OnePersonCanBeInSeveralCampaigns) {
  StartCampaign();
  organiser_.Run("muster new 'Été 城' --preset storm-of-chaos");
  const std::string link = organiser_.Run("muster invite empire");
  EXPECT_THAT(link, StartsWith("muster://" + address_ + "/ete-%E5%9F%8E#"));
  ada_.Run("muster login <<< '" + link + "'");

  EXPECT_THAT(ada_.Run("muster status"),
              AllOf(StartsWith("Été 城"), HasSubstr("You play the Empire.")));
  EXPECT_EQ(ada_.Run("muster use 'WINTER war'"), "Using Winter War. You play Chaos.\n");
  EXPECT_THAT(ada_.Run("muster campaigns"), AllOf(HasSubstr("ete-城\t"), HasSubstr("\tyes\n")));
  EXPECT_THAT(ada_.Run("MUSTER_CAMPAIGN=ete-城 muster status"), StartsWith("Été 城"));
  EXPECT_THAT(ada_.Run("MUSTER_CAMPAIGN=ete-城 muster status --campaign winter-war"),
              StartsWith("Winter War"));
  EXPECT_EQ(std::filesystem::status(ada_.config_file()).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);

  ada_.Run("muster logout");
  EXPECT_EQ(ada_.Try("muster status").exit, 4);
  ada_.Run("muster use ete-城");
}

TEST_F(Login, LoggingOutOnTheOwnersMachineLeavesNoRefereeBehind) {
  StartCampaign();
  const std::string link = Trimmed(organiser_.Run("muster invite spectator"));
  organiser_.Run("muster login '" + link + "'");
  EXPECT_THAT(organiser_.Run("muster logout"), HasSubstr("and the owner's"));
  EXPECT_EQ(organiser_.Try("muster status").exit, 4);
}

TEST_F(Login, ATokenInTheEnvironmentOutranksItAndStoresNothing) {
  StartCampaign();
  const std::string token = Trimmed(organiser_.Run("muster invite spectator --token-only"));
  organiser_.Run("muster new Other --preset storm-of-chaos");
  const std::string config = ContentOf(organiser_.config_file());

  EXPECT_THAT(organiser_.Run("MUSTER_TOKEN=" + token + " muster status"),
              AllOf(StartsWith("Winter War"), HasSubstr("You are a spectator.")));
  organiser_.Run("MUSTER_TOKEN=" + OwnerToken() + " muster new Third --preset storm-of-chaos");
  EXPECT_EQ(ContentOf(organiser_.config_file()), config);
}

TEST_F(Login, TheOwnerUsesTheOnlyCampaignButMustChooseAmongSeveral) {
  const std::string login =
      absl::StrCat("muster login 'muster://", address_, "/#", OwnerToken(), "'");
  StartCampaign();
  EXPECT_THAT(Someone("laptop").Run(login + " && muster status"), HasSubstr("Winter War: turn 0"));

  organiser_.Run("muster new Other --preset storm-of-chaos");
  Someone("phone").Run(login);
  ExpectFailure(Someone("phone"), "muster status", 1, HasSubstr("Try: muster use NAME"));
  EXPECT_THAT(Someone("laptop").Run(login + " && muster status"), HasSubstr("Winter War: turn 0"));
}

TEST_F(Login, AStoredTokenIsNeverSentToAnotherServer) {
  StartCampaign();
  // It passes calls on to the real server, so this would succeed if the token went to it.
  const Proxy other(address_, {});
  for (const Person* person : {&ada_, &organiser_}) {
    ExpectFailure(*person, "muster head --campaign winter-war --server " + other.address(), 4,
                  HasSubstr("you are not logged in to winter-war at " + other.address()));
  }
}

TEST_F(Login, ABadLinkIsNeitherStoredNorRepeated) {
  StartCampaign();
  const Person cy = Someone("cy");
  ExpectFailure(cy, "muster login '" + address_ + "/winter-war#hush'", 2, Not(HasSubstr("hush")));
  ExpectFailure(cy, "muster login 'muster://" + address_ + "/winter-war#hush'", 4,
                Not(HasSubstr("hush")));
  ExpectFailure(cy, "muster login 'muster://" + address_ + "/#hush'", 4, Not(HasSubstr("hush")));
  EXPECT_FALSE(std::filesystem::exists(cy.config_file()));

  Overwrite(ada_.config_file(), "server = 1\ncampaign = = 2\n");
  ExpectFailure(ada_, "muster status", 1, HasSubstr("config.toml line 2"));
}

TEST_F(Login, HandingOverASeatEndsTheOldTokenAndItsWatch) {
  StartCampaign();
  const auto watcher = ada_.Start("exec muster watch --after 0");
  ASSERT_TRUE(watcher->Await("Ben"));
  const Person cy = Someone("cy");

  Invite(cy, "chaos --name Cy --hand-over --drop-orders");

  EXPECT_EQ(watcher->Finish().exit, 4);
  ExpectFailure(ada_, "muster status", 4, HasSubstr("revoked"));
  EXPECT_THAT(cy.Run("muster members --format csv"),
              AllOf(HasSubstr("chaos,player,chaos,Ada,revoked\n"),
                    HasSubstr("chaos-2,player,chaos,Cy,valid\n")));
}

TEST_F(Login, ARevokedTokenOpensNothing) {
  StartCampaign();
  organiser_.Run("muster revoke empire --reason 'A lost phone'");
  ExpectFailure(ben_, "muster log", 4, HasSubstr("revoked"));
  EXPECT_THAT(ada_.Run("muster log"), HasSubstr("A lost phone"));
}

TEST_F(Login, ADeputyKeepsTheTokenOfAFork) {
  StartCampaign();
  const Person deputy = Someone("deputy");
  Invite(deputy, "referee");
  const std::string before = deputy.Run("muster digest");
  BeginTurn();
  deputy.Run("muster fork 'What if' --turn 0 && muster use what-if");
  EXPECT_EQ(deputy.Run("muster digest"), before);
  EXPECT_NE(deputy.Run("muster digest --campaign winter-war"), before);
}

TEST_F(Login, ProxyVariablesAreIgnored) {
  StartCampaign();
  // It speaks no HTTP/1, so a client that took it for a proxy would get nowhere.
  const Proxy proxy(address_, {});
  ada_.Run(absl::StrCat("grpc_proxy=http://", proxy.address(), " muster status"));
}

TEST_F(Login, TlsWithTheClubsOwnAuthority) {
  StopServer();
  organiser_.Run(
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
      "-subj /CN=club -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out club.pem");
  StartServer("--tls-cert club.pem --tls-key key.pem");
  organiser_.Run(absl::StrCat("muster login 'musters://", address_, "/#", OwnerToken(),
                              "' --tls-ca club.pem"));
  organiser_.Run("muster new Safe --preset storm-of-chaos");
  const std::string link = Trimmed(organiser_.Run("muster invite chaos"));
  EXPECT_THAT(link, StartsWith("musters://"));

  ExpectFailure(ada_, "muster login '" + link + "'", 3, HasSubstr("--tls-ca"));
  ada_.Run("MUSTER_TLS_CA=club.pem muster login '" + link + "'");
  ada_.Run("cd / && muster status --server " + address_);
}

}  // namespace
}  // namespace muster::e2e

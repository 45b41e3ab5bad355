// Links that serve a browser and the command line alike, and the API by curl.
#include "e2e/fixture.h"

namespace muster::e2e {
namespace {

class WebLink : public Club {
 protected:
  void Reopen(const std::string& flags = "") {
    StopServer();
    web_ = "127.0.0.1:0";
    StartServer(flags);
  }
};

TEST_F(WebLink, LogsTheCommandLineInAndAnswersCurl) {
  Reopen();
  organiser_.Run("muster new 'Été 城' --preset storm-of-chaos");
  const std::string link = Trimmed(organiser_.Run("muster invite chaos"));
  ASSERT_THAT(link, StartsWith("http://127.0.0.1:"));
  EXPECT_THAT(ada_.Run("muster login '" + link + "'"), HasSubstr("Logged in to Été 城"));
  EXPECT_THAT(ada_.Run("muster status"), HasSubstr("You play Chaos."));

  const std::string origin = link.substr(0, link.rfind('/'));
  EXPECT_THAT(ada_.Run("curl -s --noproxy '*' -H 'Authorization: Bearer " +
                       link.substr(link.find('#') + 1) + "' --json '{}' " + origin +
                       "/muster.v1.CampaignService/GetCampaign"),
              HasSubstr(R"("role":"ROLE_PLAYER","seat":"chaos")"));
  EXPECT_THAT(StopServer().err, Not(HasSubstr(link.substr(link.find('#') + 1))));
  EXPECT_EQ(ben_.Try("muster login '" + link + "'").exit, 3);
}

TEST_F(WebLink, IsReadAsPeoplePasteItAndGoesThroughNoProxy) {
  Reopen();
  organiser_.Run("muster new 'Été 城' --preset storm-of-chaos");
  const std::string link = Trimmed(organiser_.Run("muster invite chaos"));
  ASSERT_THAT(link, HasSubstr("/ete-%E5%9F%8E#"));
  const std::string origin = link.substr(0, link.rfind('/'));
  const std::string token = link.substr(link.find('#'));
  // The gRPC port would not serve as a proxy.
  EXPECT_THAT(ada_.Run("no_proxy= NO_PROXY= http_proxy=http://" + address_ + " muster login '" +
                       origin + "/Été 城?from=chat" + token + "'"),
              HasSubstr("Logged in to Été 城"));
  for (const std::string& bad :
       {origin + "/war", origin + "/war#", absl::StrCat(origin, "/war", token, " x"),
        "http://" + token, "http://127.0.0.1:99999/war" + token,
        absl::StrCat("http://me@", origin.substr(7), "/war", token)}) {
    const Outcome refused = ben_.Try(absl::StrCat("muster login '", bad, "'"));
    EXPECT_EQ(refused.exit, 2) << bad;
    EXPECT_THAT(refused.err, Not(HasSubstr(token)));
  }
}

TEST_F(WebLink, IsNotOfferedToThoseWhoCannotReachTheGateway) {
  Reopen();
  organiser_.Run("muster new War --preset storm-of-chaos");
  EXPECT_THAT(organiser_.Run("muster invite chaos --address club.example"),
              StartsWith("muster://club.example:7460/war#"));
}

TEST_F(WebLink, UsesTlsWhenGrpcDoes) {
  organiser_.Run(
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
      "-subj /CN=club -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out club.pem");
  Reopen("--tls-cert club.pem --tls-key key.pem");
  organiser_.Run("muster new Safe --preset storm-of-chaos --tls-ca club.pem");
  std::string link = Trimmed(organiser_.Run("muster invite chaos --tls-ca club.pem"));
  ASSERT_THAT(link, StartsWith("https://127.0.0.1:"));

  EXPECT_THAT(ada_.Try("muster login '" + link + "'").err, HasSubstr("--tls-ca"));
  EXPECT_THAT(ada_.Run("muster login --tls-ca club.pem '" + link + "'"), HasSubstr("Logged in"));
  // The certificate is not for this name.
  link.replace(link.find("127.0.0.1"), 9, "localhost");
  EXPECT_THAT(ben_.Try("muster login --tls-ca club.pem '" + link + "'").err,
              HasSubstr("no Muster server answers"));
}

}  // namespace
}  // namespace muster::e2e

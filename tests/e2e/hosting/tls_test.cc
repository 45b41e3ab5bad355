// Certificates: the server's own, the pin in a link, and reloading.
#include "absl/strings/str_replace.h"
#include "e2e/web_club.h"

namespace muster::e2e {
namespace {

class OwnCertificate : public WebClub {
 protected:
  void SetUp() override { web_ = web_port_.address(); }

  void Serve(const std::string& flags) {
    server_ = organiser_.Start(
        absl::StrCat("exec musterd --data data --listen ", address_, " --web ", web_, " ", flags));
    ASSERT_TRUE(server_->Await("\n") && server_->Await("listening")) << server_->so_far();
  }
  // As OpenSSL works it out, from the certificate that a port shows.
  std::string PinAt(const std::string& address) const {
    return Trimmed(ben_.Run(
        "openssl s_client -alpn h2,http/1.1 -connect " + address +
        " </dev/null 2>/dev/null | openssl x509 -pubkey -noout | openssl pkey -pubin -outform der "
        "| openssl dgst -sha256 -binary | basenc --base64url | tr -d ="));
  }
  void LogInAndInvite() {
    organiser_.Run(absl::StrCat("muster login 'musters://", address_, "/?pin=", PinAt(address_),
                                "#", OwnerToken(), "'"));
    StartCampaign();
  }

  std::unique_ptr<Process> server_;
};

TEST_F(OwnCertificate, IsALeafForServersThatLinksPin) {
  ASSERT_NO_FATAL_FAILURE(Serve("--tls-self-signed"));
  EXPECT_THAT(ben_.Run("openssl x509 -in data/tls/certificate.pem -text -noout"),
              AllOf(HasSubstr("CA:FALSE"), HasSubstr("TLS Web Server Authentication"),
                    HasSubstr("IP Address:127.0.0.1")));
  EXPECT_EQ(ben_.Run("stat -c %a data/tls/key.pem"), "600\n");
  ben_.Run("curl -fsS --cacert data/tls/certificate.pem https://" + web_);
  LogInAndInvite();
  const std::string pin = PinAt(web_);
  const std::string link = Trimmed(organiser_.Run("muster invite spectator"));
  EXPECT_THAT(link, StartsWith(absl::StrCat("https://", web_, "/winter-war?pin=", pin, "#")));

  const Person cy = Someone("cy");
  const std::string wrong = absl::StrReplaceAll(link, {{pin, std::string(43, 'A')}});
  ExpectFailure(cy, "muster login '" + wrong + "'", 3, HasSubstr("proves who it is"));
  ExpectFailure(cy,
                "muster login '" +
                    absl::StrReplaceAll(wrong, {{"https://" + web_, "musters://" + address_}}) +
                    "'",
                3, HasSubstr("did not prove who it is"));
  ExpectFailure(cy, "muster login '" + absl::StrReplaceAll(link, {{"?pin=" + pin, ""}}) + "'", 3,
                HasSubstr("with its pin"));
  ExpectFailure(cy, "muster login '" + absl::StrReplaceAll(link, {{pin, pin.substr(4)}}) + "'", 2,
                HasSubstr("not a link"));

  organiser_.Run("'" MUSTER_SOURCE_DIR "/clients/python/generate' modules");
  EXPECT_THAT(
      organiser_.Run(absl::StrCat(
          "MUSTER_SERVER=", address_,
          " MUSTER_TLS_CA=data/tls/certificate.pem MUSTER_CAMPAIGN=winter-war MUSTER_TOKEN=",
          OwnerToken(),
          " PYTHONPATH=modules /usr/bin/python3 '" MUSTER_SOURCE_DIR
          "/clients/python/example.py' play")),
      HasSubstr("Turn 1 begins"));
}

TEST_F(OwnCertificate, KeepsItsPinUnderANewNameAndNoOtherKeyIsSentAToken) {
  ASSERT_NO_FATAL_FAILURE(Serve("--tls-self-signed"));
  LogInAndInvite();
  server_->Stop(SIGTERM);
  ASSERT_NO_FATAL_FAILURE(Serve("--tls-self-signed --public-url https://club.example"));
  EXPECT_THAT(ben_.Run("openssl x509 -in data/tls/certificate.pem -text -noout"),
              HasSubstr("DNS:club.example"));
  ada_.Run("muster status");

  server_->Stop(SIGTERM);
  organiser_.Run("rm -r data/tls");
  ASSERT_NO_FATAL_FAILURE(Serve("--tls-self-signed"));
  EXPECT_THAT(ada_.Try("muster status").err, HasSubstr("whether the server's key has changed"));
}

TEST_F(OwnCertificate, SighupLoadsANewOneAndKeepsTheOldIfThatIsBad) {
  const std::string renew =
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
      "-subj /CN=localhost -keyout key.pem -out cert.pem";
  organiser_.Run(renew);
  ASSERT_NO_FATAL_FAILURE(Serve("--tls-cert cert.pem --tls-key key.pem"));
  const std::string first = PinAt(web_);
  organiser_.Run("echo half-written > key.pem");
  server_->Signal(SIGHUP);
  ASSERT_TRUE(server_->Await("certificate_kept")) << server_->so_far();
  EXPECT_EQ(PinAt(web_), first);

  organiser_.Run(renew);
  server_->Signal(SIGHUP);
  ASSERT_TRUE(server_->Await("certificate_reloaded")) << server_->so_far();
  EXPECT_NE(PinAt(web_), first);
  EXPECT_EQ(PinAt(address_), PinAt(web_));
  EXPECT_EQ(server_->Stop(SIGTERM).exit, 0);
}

// Each is refused before any port is opened.
TEST_F(OwnCertificate, NoTokenCrossesANetworkInTheClearUnlessThatIsAskedFor) {
  for (const char* flags :
       {"--listen 0.0.0.0:0 --web off", "--listen 127.0.0.1:0 --web [::]:0",
        "--listen 127.0.0.1:0 --web 127.0.0.1:0 --public-url http://club.example"}) {
    const Outcome refused = organiser_.Try(absl::StrCat("musterd --data data ", flags));
    EXPECT_EQ(refused.exit, 2) << flags;
    EXPECT_THAT(refused.err, AllOf(HasSubstr("in the clear"), HasSubstr("--allow-plaintext")));
  }
  EXPECT_FALSE(std::filesystem::exists(folder_ / "data"));
  ASSERT_NO_FATAL_FAILURE(Serve("--public-url http://club.example --allow-plaintext"));
  server_->Signal(SIGHUP);
  EXPECT_EQ(server_->Stop(SIGTERM).exit, 0);
}

}  // namespace
}  // namespace muster::e2e

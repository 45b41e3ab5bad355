// Muster behind Caddy as muster-host sets it up, and behind nginx as the manual does.
#include <regex>

#include "absl/strings/str_replace.h"
#include "e2e/web_club.h"

namespace muster::e2e {
namespace {

class BehindAProxy : public WebClub {
 protected:
  void SetUp() override { web_ = web_port_.address(); }

  std::string WithOurPorts(const std::string& settings) const {
    return absl::StrReplaceAll(settings, {{"127.0.0.1:7460", address_}, {"127.0.0.1:7461", web_}});
  }
  std::string Curl(const std::string& path, const std::string& options = "") const {
    return absl::StrCat("curl -4 -sSN --cacert authority.pem ", site_, path, " ", options);
  }

  void ExpectPlayThroughIt() {
    Eventually(ben_, Curl("/", "-f"));
    organiser_.Run(
        absl::StrCat("muster login --tls-ca authority.pem '", site_, "/#", OwnerToken(), "'"));
    organiser_.Run(
        "muster new 'Winter War' --preset storm-of-chaos --set physical_dice=anyone && muster "
        "publish");
    const std::string link = Trimmed(organiser_.Run("muster invite chaos"));
    ASSERT_THAT(link, StartsWith(site_ + "/winter-war#"));
    ada_.Run("muster login --tls-ca authority.pem '" + link + "'");
    EXPECT_THAT(ContentOf(ada_.config_file()),
                HasSubstr(absl::StrCat("musters://localhost:", front_.number())));

    const auto watcher = ada_.Start("exec muster watch --after 0");
    const auto follower =
        ben_.Start("exec " + Curl("/muster.v1.LedgerService/Watch",
                                  "--oauth2-bearer " + OwnerToken() +
                                      R"( --json '{"campaign": "winter-war", "after": 0}')"));
    ASSERT_TRUE(watcher->Await("#1 ") && follower->Await("campaign begins"))
        << watcher->so_far() << follower->so_far();
    BeginTurn();
    EXPECT_TRUE(watcher->Await("Turn 1 begins") && follower->Await("Turn 1 begins"));

    const int64_t entry =
        EntryIn(ada_.Run("head -c 2500000 /dev/urandom > photo && muster do pass --attach photo"));
    ada_.Run(absl::StrCat("muster attachment ", entry, " -o copy && cmp photo copy"));
  }

  // All of 127.0.0.0/8 is this machine. A stranger may make 20 calls at once, and then 2 a second.
  void ExpectEachAddressHasItsOwnLimit() const {
    const auto statuses = [&](const std::string& from, const std::string& range) {
      return ben_.Run(
          Curl("/public/winter-war/chronicle.json?page_size=[" + range + "]",
               "--interface " + from +
                   " -H 'X-Forwarded-For: 127.0.0.3' -w '%{stderr}%{http_code} ' 2>&1 >/dev/null"));
    };
    EXPECT_THAT(statuses("127.0.0.2", "1-200"), AllOf(StartsWith("200 "), HasSubstr("429")));
    EXPECT_THAT(statuses("127.0.0.3", "1-15"), AllOf(StartsWith("200 "), Not(HasSubstr("429"))));
  }

  ReservedPort front_;
  const std::string site_ = absl::StrCat("https://localhost:", front_.number());
};

TEST_F(BehindAProxy, CaddyServesBrowsersAndTheCommandLineOnOnePort) {
  // Caddy keeps to loopback, and leaves this machine's trusted authorities alone.
  const std::string global =
      "{\n admin off\n skip_install_trust\n auto_https disable_redirects\n default_bind "
      "127.0.0.1\n}\n";
  organiser_.Run("mkdir -p etc/caddy");
  Overwrite(folder_ / "etc/caddy/Caddyfile", global);
  organiser_.Run("for again in 1 2; do '" MUSTER_SOURCE_DIR "/packaging/muster-host' " + site_ +
                 "/ --internal --root .; done");
  EXPECT_EQ(ContentOf(folder_ / "etc/caddy/Caddyfile"), global + "\nimport muster.caddy\n");
  Overwrite(folder_ / "etc/caddy/muster.caddy",
            WithOurPorts(ContentOf(folder_ / "etc/caddy/muster.caddy")));
  ASSERT_NO_FATAL_FAILURE(StartServer(
      "--rate-limit 20 $(sed -n 's/^MUSTERD_HOST_OPTIONS=//p' etc/default/musterd-host)"));
  const auto caddy = organiser_.Start(
      "XDG_DATA_HOME=$PWD exec caddy run --config etc/caddy/Caddyfile 2>caddy.log");
  organiser_.Run("ln -s caddy/pki/authorities/local/root.crt authority.pem");
  ASSERT_NO_FATAL_FAILURE(ExpectPlayThroughIt());
  EXPECT_THAT(ben_.Run(Curl("/", "-I")), HasSubstr("strict-transport-security"));
  ExpectEachAddressHasItsOwnLimit();
}

TEST_F(BehindAProxy, SoDoesNginxWithTheManualsSettings) {
  const std::string manual = ContentOf(MUSTER_SOURCE_DIR "/docs/hosting.md");
  std::smatch block;
  ASSERT_TRUE(std::regex_search(manual, block, std::regex("```nginx\n([^`]*)```")));
  const std::string server =
      absl::StrReplaceAll(WithOurPorts(block[1]), {{"listen 443", "listen " + front_.address()},
                                                   {"/etc/ssl/club/fullchain.pem", "authority.pem"},
                                                   {"/etc/ssl/club/", ""}});
  std::string temporary;
  for (const char* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
    absl::StrAppend(&temporary, kind, "_temp_path temporary;\n");
  Overwrite(folder_ / "nginx.conf",
            "daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off;\n" +
                temporary + server + "}");
  organiser_.Run(
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
      "-subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out "
      "authority.pem");
  ASSERT_NO_FATAL_FAILURE(StartServer("--rate-limit 20 --proxy 127.0.0.1 --public-url " + site_));
  const auto nginx = organiser_.Start("exec /usr/sbin/nginx -p $PWD -c nginx.conf -e nginx.log");
  ASSERT_NO_FATAL_FAILURE(ExpectPlayThroughIt());
  ExpectEachAddressHasItsOwnLimit();

  // A whole stream ends well, and one that is cut short does not look whole.
  const std::string call =
      "--oauth2-bearer " + OwnerToken() + R"( --json '{"campaign": "winter-war", )";
  ben_.Run(Curl("/muster.v1.ArchiveService/Export",
                call + R"("format": "EXPORT_FORMAT_ARCHIVE"}' -o war)") +
           " && musterd verify war");
  const auto follower =
      ben_.Start("exec " + Curl("/muster.v1.LedgerService/Watch", call + R"("after": 0}')"));
  ASSERT_TRUE(follower->Await("campaign begins"));
  StopServer(SIGKILL);
  EXPECT_NE(follower->Finish().exit, 0);
}

TEST_F(BehindAProxy, MusterHostLeavesAloneACaddyfileThatItWouldBreak) {
  organiser_.Run("mkdir -p etc/caddy");
  for (const char* before :
       {"other.example\nrespond Hello\n", "club.example {\n respond Hello\n}\n"}) {
    Overwrite(folder_ / "etc/caddy/Caddyfile", before);
    EXPECT_THAT(
        organiser_.Try("'" MUSTER_SOURCE_DIR "/packaging/muster-host' --root . club.example").err,
        HasSubstr("nothing was changed"));
    EXPECT_EQ(ContentOf(folder_ / "etc/caddy/Caddyfile"), before);
    EXPECT_EQ(organiser_.Run("find etc -type f"), "etc/caddy/Caddyfile\n");
  }
}

TEST_F(BehindAProxy, MusterHostWritesNothingForABadDomainOrAClashingOption) {
  const std::string host = "'" MUSTER_SOURCE_DIR "/packaging/muster-host' --root . ";
  for (const char* domain :
       {"", "'club.example {'", "club.example/muster", "a.example b.example", "clüb.example"}) {
    EXPECT_EQ(organiser_.Try(host + domain).exit, 2) << domain;
  }
  organiser_.Run(
      "mkdir -p etc/default && echo 'MUSTERD_OPTIONS=--tls-cert a.pem' > etc/default/musterd");
  EXPECT_THAT(organiser_.Try(host + "club.example").err,
              HasSubstr("takes the place of --tls-cert"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "etc/caddy"));
}

}  // namespace
}  // namespace muster::e2e

// How servers reach the database: over TLS, and through PgBouncer. And how they share a webhook.
#include <regex>

#include "absl/strings/str_replace.h"
#include "e2e/postgres/fleet.h"
#include "e2e/web_club.h"
#include "support/mock_receiver.h"

namespace muster::e2e {
namespace {

class FleetConnections : public Fleet {
 protected:
  // Gives its URL. The pool has PgBouncer's default size, which is 20.
  std::string StartPooler(const std::string& mode) {
    Overwrite(folder_ / "pgbouncer.ini",
              absl::StrCat("[databases]\nmuster = ", primary_.Keywords(),
                           "\n[pgbouncer]\nauth_type = any\nunix_socket_dir =\n",
                           "listen_addr = 127.0.0.1\nlisten_port = ", port_.number(),
                           "\npool_mode = ", mode, "\n"));
    // It refuses to run as root.
    pooler_ = organiser_.Start(absl::StrCat(
        "exec /usr/sbin/pgbouncer ", geteuid() == 0 ? "-u nobody " : "", "-q pgbouncer.ini"));
    Eventually(organiser_, absl::StrCat(": </dev/tcp/127.0.0.1/", port_.number()));
    return "postgresql://muster@" + port_.address() + "/muster";
  }

  Outcome TryToServe(const std::string& url) const {
    return organiser_.Try(
        "timeout 20 musterd --web off --listen 127.0.0.1:0 --data refused --store '" + url + "'");
  }

  ReservedPort port_;
  std::unique_ptr<Process> pooler_;
};

TEST_F(FleetConnections, TheManualsUrlWorksOverTlsAndTrustsNoOtherAuthority) {
  organiser_.Run(
      "for name in other db; do openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 "
      "-nodes -days 1 "
      "-subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout $name.key -out $name.pem; "
      "done");
  primary_.ServeTls(port_.number(), ContentOf(folder_ / "db.pem"), ContentOf(folder_ / "db.key"));
  primary_.Sql("CREATE DATABASE muster");
  organiser_.Run(absl::StrCat("echo '*:*:muster:muster:", ScratchPostgres::kPassword,
                              "' > .pgpass && chmod 600 .pgpass"));
  const std::string manual = ContentOf(MUSTER_SOURCE_DIR "/docs/postgresql.md");
  std::smatch printed;
  ASSERT_TRUE(std::regex_search(manual, printed, std::regex("--store '([^']*)'")));
  const std::string host = absl::StrCat("localhost:", port_.number());
  const auto trusting = [&](const std::string& file) {
    return absl::StrReplaceAll(
        printed[1].str(),
        {{"db1.example", host}, {"db2.example", host}, {"/etc/muster/db-ca.pem", file}});
  };

  EXPECT_THAT(TryToServe(trusting("other.pem")).err, HasSubstr("sslrootcert=FILE"));
  AddServer(trusting("db.pem"));
  NewCampaign(0, "war");
  organiser_.Run(AsOwner(0, "do begin-turn") + " && " + AsOwner(0, "audit"));
}

TEST_F(FleetConnections, ThreeBusyServersShareADefaultPoolAndGiveItBack) {
  const std::string url = StartPooler("session");
  for (int i = 0; i < 3; ++i) AddServer(url);
  NewCampaign(0, "war");
  for (const size_t server : {0, 1, 2}) {
    organiser_.Run("seq 24 | xargs -P 24 -I {} " +
                   AsOwner(server, "dispute open --account reserve:chaos --reason {}"));
  }
  EXPECT_EQ(std::stoi(organiser_.Run(AsOwner(0, "head"))), 2 + 3 * 24);
}

TEST_F(FleetConnections, AnIdleServerHoldsNoMoreThanThree) {
  AddServer(primary_.Url());
  NewCampaign(0, "war");
  organiser_.Run("seq 24 | xargs -P 24 -I {} " +
                 AsOwner(0, "dispute open --account reserve:chaos --reason {}"));
  EXPECT_NO_THROW(
      primary_.AwaitAnswer("SELECT count(*) <= 3 FROM pg_stat_activity WHERE backend_type = "
                           "'client backend' AND pid <> pg_backend_pid()",
                           "t"));
}

TEST_F(FleetConnections, APoolerInTransactionModeIsRefused) {
  const Outcome refused = TryToServe(StartPooler("transaction"));
  EXPECT_EQ(refused.exit, 1);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("transaction mode"), HasSubstr("pool_mode = session")));
}

TEST_F(FleetConnections, TwoServersSendEachPieceOfNewsOnceAndEitherCarriesOn) {
  MockReceiver receiver;
  for (int i = 0; i < 2; ++i) AddServer(primary_.Url(), "--allow-webhook " + receiver.origin());
  NewCampaign(0, "war");
  organiser_.Run(AsOwner(0, "webhook add " + receiver.origin()));
  for (const size_t server : {0, 1, 0}) {
    organiser_.Run(AsOwner(server, "adjust reserve:chaos 1 --yes --reason Gift"));
    receiver.Await("Gift");
  }
  servers_[0]->Stop(SIGTERM);
  organiser_.Run(AsOwner(1, "adjust reserve:chaos 1 --yes --reason Last"));
  receiver.Await("Last");
  EXPECT_EQ(receiver.requests().size(), 4);
}

}  // namespace
}  // namespace muster::e2e

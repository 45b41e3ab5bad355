// The port: health, reflection, TLS and limits.
#include <cstdlib>
#include <new>
#include <stdexcept>

#include "muster/limits.h"
#include "muster/v1/file_service.pb.h"
#include "server/limits/traffic_limits.h"
#include "server/running_server.h"
#include "support/scratch_folder.h"

namespace muster::server {
namespace {

using testing::HasSubstr;
using ServerTest = RunningServer;

TlsIdentity SelfSigned() {
  const ScratchFolder folder;
  const std::string command =
      "cd '" + (folder / "").string() +
      "' && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 1 "
      "-subj /CN=muster -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert 2>log";
  EXPECT_EQ(std::system(command.c_str()), 0) << ContentOf(folder / "log");
  return {.certificate = ContentOf(folder / "cert"), .key = ContentOf(folder / "key")};
}

// Debian has no headers for the health and reflection messages, so these two are in wire format.

TEST_F(ServerTest, IsHealthyToACallerWithNoToken) {
  const std::string serving = "\x08\x01";
  EXPECT_EQ(client_.Start("/grpc.health.v1.Health/Check", "", {""})->Read(), serving);
}

class ThrowingRules final : public Rulebook {
 public:
  const std::vector<Preset>& presets() const override { return rules::BuiltIn().presets(); }
  absl::Status Check(const v1::Settings&) const override { return absl::OkStatus(); }
  absl::StatusOr<std::unique_ptr<Game>> NewGame(const v1::Settings&) const override {
    throw std::out_of_range("a secret");
  }
};

TEST_F(ServerTest, OutlivesAnExceptionInTheRulesAndKeepsItsTextFromTheCaller) {
  const std::string campaign = "campaign: '" + Create("War") + "'";
  const ThrowingRules rules;
  const Ledger ledger(store_, rules, {.owner_token = kOwner});
  const std::unique_ptr<Server> server = Server::Start(ledger, rules, {}).value();
  GrpcClient client(server->endpoint().Address());

  const auto expect_fault = [&](const google::protobuf::Message& request) {
    const absl::Status status = client.Start(kOwner, request)->Finish();
    EXPECT_EQ(ReasonOf(status), "SERVER_FAULT") << request.GetTypeName();
    EXPECT_THAT(status.ToString(), testing::Not(HasSubstr("secret")));
  };
  expect_fault(Text<v1::GetHeadRequest>(campaign));
  expect_fault(Text<v1::ExportRequest>(campaign));
  expect_fault(Text<v1::WatchRequest>(campaign));
  EXPECT_EQ(client.Start(kOwner, v1::ListPresetsRequest())->Finish(), absl::OkStatus());
}

class GreedyRules final : public Rulebook {
 public:
  const std::vector<Preset>& presets() const override { return rules::BuiltIn().presets(); }
  absl::Status Check(const v1::Settings&) const override { return absl::OkStatus(); }
  absl::StatusOr<std::unique_ptr<Game>> NewGame(const v1::Settings&) const override {
    throw std::bad_alloc();
  }
};

TEST_F(ServerTest, AFailedAllocationFailsOneCallAndNamesItsCause) {
  const auto request = Text<v1::GetHeadRequest>("campaign: '", Create("War"), "'");
  const GreedyRules rules;
  const Ledger ledger(store_, rules, {.owner_token = kOwner});
  const std::unique_ptr<Server> server = Server::Start(ledger, rules, {}).value();
  const GrpcClient client(server->endpoint().Address());
  EXPECT_EQ(ReasonOf(client.Start(kOwner, request)->Finish()), "OUT_OF_MEMORY");
  EXPECT_EQ(client.Start(kOwner, v1::ListPresetsRequest())->Finish(), absl::OkStatus());
}

TEST_F(ServerTest, ReflectsEveryService) {
  const std::string list_services = "\x3A\x01*";
  const auto call = client_.Start("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
                                  "", {list_services});
  const std::string services = call->Read().value_or("");
  ASSERT_FALSE(AllMethods().empty());
  for (const auto* method : AllMethods()) {
    EXPECT_THAT(services, HasSubstr(method->service()->full_name()));
  }
}

TEST_F(ServerTest, RefusesAPortThatIsInUse) {
  EXPECT_EQ(ReasonOf(Server::Start(ledger_, rules::BuiltIn(), server_->endpoint()).status()),
            "CANNOT_LISTEN");
}

TEST_F(ServerTest, RefusesARequestOverTheLimit) {
  v1::CreateCampaignRequest request;
  request.mutable_toml()->resize(limits::kRequestBytes + 1);
  EXPECT_EQ(client_.Start(kOwner, request)->Finish().code(), absl::StatusCode::kResourceExhausted);
}

TEST_F(ServerTest, WithTlsServesOnlyClientsThatTrustIt) {
  const TlsIdentity identity = SelfSigned();
  const auto secure = Server::Start(ledger_, rules::BuiltIn(), {.tls = identity}).value();
  const auto code = [&](const std::string& authority) {
    const GrpcClient client(secure->endpoint().Address(), authority);
    return client.Start(kOwner, v1::ListPresetsRequest())->Finish().code();
  };
  EXPECT_EQ(code(identity.certificate), absl::StatusCode::kOk);
  EXPECT_EQ(code(SelfSigned().certificate), absl::StatusCode::kUnavailable);
  EXPECT_EQ(code(""), absl::StatusCode::kUnavailable);

  v1::ReadRosterRequest large;
  large.mutable_file()->set_content(std::string(limits::kFileBytes, 'x'));
  const GrpcClient client(secure->endpoint().Address(), identity.certificate);
  EXPECT_EQ(client.Start(kOwner, large)->Finish(), absl::OkStatus());
}

TEST(Endpoint, SaysWhatIsWrongWithATlsIdentity) {
  const TlsIdentity good = SelfSigned();
  const auto fault = [](const TlsIdentity& bad) { return DetailOf(CheckIdentity(bad)).sentence(); };
  EXPECT_THAT(fault({good.key, good.key}), HasSubstr("certificate is not in PEM"));
  EXPECT_THAT(fault({good.certificate, ""}), HasSubstr("key is not in PEM"));
  EXPECT_THAT(fault({good.certificate, SelfSigned().key}), HasSubstr("not the certificate's"));
}

TEST(Endpoint, IsExposedOffLoopbackWithoutTls) {
  for (const char* address : {"127.0.0.1:0", "127.8.8.8:1", "localhost:7460", "[::1]:7460"}) {
    EXPECT_FALSE(ParseEndpoint(address).value().IsExposed()) << address;
  }
  for (const char* address :
       {"0.0.0.0:0", "[::]:1", "192.0.2.1:7460", "127.example:7460", "127.0.0.1.example:7460"}) {
    Endpoint endpoint = ParseEndpoint(address).value();
    EXPECT_TRUE(endpoint.IsExposed()) << address;
    endpoint.tls.emplace();
    EXPECT_FALSE(endpoint.IsExposed()) << address;
  }
}

TEST(Endpoint, KeepsItsHostAndPortAsGiven) {
  for (const char* address : {"0.0.0.0:0", "club.example:65535", "[2001:db8::1]:7460",
                              "192.0.2.1.example:80", "[fe80::1%eth0]:7460"}) {
    EXPECT_EQ(ParseEndpoint(address).value_or(Endpoint()).Address(), address);
  }
}

TEST(Endpoint, NeedsAHostAndAPort) {
  for (const char* address :
       {"", "7460", ":7460", "host", "host:", "host:65536", "::1:80", "h:-1", "host:4294967297",
        "ada@host:80", "host:80/path", "[::1:80", "[nothing]:80"}) {
    EXPECT_EQ(ReasonOf(ParseEndpoint(address).status()), "BAD_ADDRESS") << address;
  }
}

}  // namespace
}  // namespace muster::server

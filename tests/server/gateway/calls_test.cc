// The API through the gateway, in each of its protocols.
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include "absl/strings/escaping.h"
#include "crypto/crypto.h"
#include "muster/v1/server_service.pb.h"
#include "server/gateway/reply_json.h"
#include "server/running_gateway.h"

namespace muster::server {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using GatewayCalls = RunningGateway;

// The base64 that follows `key`.
std::string DecodedAfter(const std::string& key, const std::string& text) {
  const size_t start = text.find(key) + key.size();
  std::string bytes;
  EXPECT_TRUE(
      absl::Base64Unescape(text.substr(start, text.find_first_of("\"\r", start) - start), &bytes));
  return bytes;
}

TEST_F(GatewayCalls, EveryProtocolGivesWhatGrpcDoes) {
  const std::string request = Text<v1::GetHeadRequest>("campaign: 'war'").SerializeAsString();
  v1::GetHeadResponse expected;
  *expected.mutable_head() = HeadOf(war_);
  const std::string binary = expected.SerializeAsString();
  const std::string json = absl::StrCat(R"({"head":{"number":"2","hash":")",
                                        absl::Base64Escape(expected.head().hash()), "\"}}");
  const std::string ok = "\x80" + Framed("grpc-status: 0\r\n").substr(1);
  const char* method = "LedgerService/GetHead";

  EXPECT_EQ(Post(method, "proto", request).body, binary);
  EXPECT_EQ(Post(method, "json; charset=utf-8", R"({"campaign":"war"})").body, json);
  EXPECT_EQ(Post(method, "grpc-web", Framed(request)).body, Framed(binary) + ok);
  EXPECT_EQ(Post(method, "grpc-web+proto", Framed(request)).body, Framed(binary) + ok);
  EXPECT_EQ(Post(method, "grpc-web+json", Framed(R"({"campaign":"war"})")).body, Framed(json) + ok);
}

TEST_F(GatewayCalls, JsonPrintsZeros) {
  EXPECT_THAT(Post("PlayService/GetView", "json", R"({"campaign":"war"})").body,
              HasSubstr(R"("turn":0)"));
}

TEST_F(GatewayCalls, ALargeReplyHasTheJsonThatProtobufWouldPrint) {
  namespace util = google::protobuf::util;
  for (int i = 0; i < 40; ++i) Gift(war_, R"("entries":[],)" + std::string(19'000, 'x'));
  v1::AmendResponse reply;
  const auto list = Text<v1::ListEntriesRequest>("campaign: 'war'");
  *reply.mutable_entries() = client_.Ask<v1::ListEntriesResponse>(kOwner, list).value().entries();
  reply.mutable_entries(2)->set_summary(R"("events":[],)" + std::string(600'000, 'x'));
  v1::FillFormResponse nested;
  nested.mutable_form()->add_fields()->set_help(std::string(600'000, 'x'));

  for (google::protobuf::Message* message :
       std::vector<google::protobuf::Message*>{&reply, &nested}) {
    util::JsonPrintOptions options;
    options.always_print_primitive_fields = true;
    std::string whole;
    std::string in_parts;
    ASSERT_TRUE(util::MessageToJsonString(*message, &whole, options).ok());
    ASSERT_TRUE(gateway::AppendJson(*message, in_parts));
    google::protobuf::Struct expected;
    google::protobuf::Struct printed;
    ASSERT_TRUE(util::JsonStringToMessage(whole, &expected).ok());
    ASSERT_TRUE(util::JsonStringToMessage(in_parts, &printed).ok());
    EXPECT_TRUE(util::MessageDifferencer::Equals(printed, expected));
    EXPECT_EQ(in_parts.size(), whole.size());
  }
}

TEST_F(GatewayCalls, TheRefusalReachesBothProtocols) {
  const gateway::HttpResponse connect =
      Post("LedgerService/GetHead", "json", R"({"campaign":"wär%2"})");
  EXPECT_EQ(connect.status, 404);
  EXPECT_THAT(connect.body, StartsWith(R"({"code":"not_found")"));
  v1::Refusal refusal;
  ASSERT_TRUE(refusal.ParseFromString(DecodedAfter(R"("value":")", connect.body)));
  EXPECT_EQ(refusal.reason(), "UNKNOWN_NAME");

  const gateway::HttpResponse web =
      Post("LedgerService/GetHead", "grpc-web+json", Framed(R"({"campaign":"wär%2"})"));
  EXPECT_EQ(web.status, 200);
  EXPECT_THAT(web.body, AllOf(HasSubstr("grpc-status: 5\r\n"), HasSubstr("w%C3%A4r%252")));
  v1::StatusDetails details;
  ASSERT_TRUE(details.ParseFromString(DecodedAfter("grpc-status-details-bin: ", web.body)));
  EXPECT_EQ(details.details(0).value(), refusal.SerializeAsString());
}

TEST_F(GatewayCalls, EveryMethodButTwoNeedsAToken) {
  for (const auto* method : AllMethods()) {
    if (method->name() == "GetServer" || method->name() == "GetCalendar") continue;
    const std::string path = method->service()->name() + "/" + method->name();
    EXPECT_THAT(Post(path, "grpc-web", Framed(""), "").body, HasSubstr("grpc-status: 16\r\n"))
        << path;
  }
  v1::GetServerResponse ports;
  ASSERT_TRUE(ports.ParseFromString(Post("ServerService/GetServer", "proto", "", "").body));
  EXPECT_EQ(ports.grpc_port(), web_->endpoint().port);
  EXPECT_EQ(ports.web_port(), port_);
  EXPECT_TRUE(ports.web_is_local());
}

TEST_F(GatewayCalls, APlayerHasOnlyAPlayersRights) {
  const std::string token = Invite(war_, "role: ROLE_PLAYER seat: 'chaos'").token();
  EXPECT_EQ(Post("PlayService/GetView", "json", "{}", Bearer(token)).status, 200);
  EXPECT_EQ(
      Post("MemberService/Invite", "json", R"({"role":"ROLE_REFEREE"})", Bearer(token)).status,
      403);
}

TEST_F(GatewayCalls, AMalformedCallIsRefusedWithItsCause) {
  const char* head = "LedgerService/GetHead";
  EXPECT_THAT(Post(head, "json", R"({"campain":"war"})").body, HasSubstr("campain: Cannot find"));
  EXPECT_THAT(Post(head, "json", "{\"\xff").body, HasSubstr("BAD_JSON"));
  EXPECT_THAT(Post("LedgerService/GetHat", "json", "{}").body, HasSubstr("UNKNOWN_METHOD"));
  EXPECT_THAT(Post("LedgerService/Watch", "proto", "").body, HasSubstr("NEEDS_FRAMES"));
  EXPECT_THAT(Post(head, "connect+json", Framed("{}").substr(0, 6)).body, HasSubstr("BAD_FRAME"));
  EXPECT_THAT(Post(head, "connect+json", "").body, HasSubstr("takes one message, not 0"));
  EXPECT_THAT(Post(head, "connect+json", "\1" + Framed("{}").substr(1)).body,
              HasSubstr("COMPRESSED_REQUEST"));
  EXPECT_THAT(Post(head, "json", "{}", Bearer("tökén")).body, HasSubstr("BAD_HEADER"));
  EXPECT_THAT(Post(head, "json", "{}", "Grpc-Timeout: soon\r\n").body, HasSubstr("BAD_TIMEOUT"));
  EXPECT_EQ(Post(head, "x-www-form-urlencoded", "{}").status, 415);
  EXPECT_NE(Post(head, "proto", "\xff\xff").status, 200);
}

TEST_F(GatewayCalls, AWatchIsLiveAndEndsWithItsToken) {
  const v1::InviteResponse spectator = Invite(war_, "role: ROLE_SPECTATOR");
  const auto watch = Watch(spectator.token());
  Gift(war_, "for valour");
  EXPECT_THAT(watch->Chunk(), HasSubstr("for valour"));
  Revoke(war_, spectator.member().id());
  Gift(war_, "too late");
  EXPECT_THAT(watch->Chunk(),
              AllOf(StartsWith("\2"), HasSubstr("unauthenticated"), Not(HasSubstr("too late"))));
  EXPECT_EQ(watch->Chunk(), "");
}

TEST_F(GatewayCalls, AWatchHasHeartbeatsThatNoProxyShouldHoldBack) {
  HttpClient watch(port_);
  watch.Post("LedgerService/Watch", "connect+json",
             Framed(R"({"campaign":"war","heartbeatSeconds":1})"), Bearer());
  EXPECT_EQ(watch.Head().headers["x-accel-buffering"], "no");
  for (int i = 0; i < 2; ++i) EXPECT_EQ(watch.Chunk(), Framed(R"({"draftChanged":false})"));
}

TEST_F(GatewayCalls, NoOneMayCacheAnAttachment) {
  auto request = Text<v1::GetAttachmentRequest>("campaign: 'war'");
  request.set_entry(Gift(war_, "a photograph", "photo"));
  request.set_sha256(Sha256("photo"));
  gateway::HttpResponse reply =
      Post("LedgerService/GetAttachment", "connect+proto", Framed(request.SerializeAsString()));
  EXPECT_THAT(reply.body, HasSubstr("photo.jpg"));
  EXPECT_EQ(reply.headers["cache-control"], "no-store");
}

TEST_F(GatewayCalls, ATimeoutEndsAStream) {
  EXPECT_THAT(Post("LedgerService/Watch", "connect+json", Framed(R"({"campaign":"war"})"),
                   Bearer() + "Connect-Timeout-Ms: 100\r\n")
                  .body,
              HasSubstr("deadline_exceeded"));
}

TEST_F(GatewayCalls, AnArchiveGoesInAsSeveralFrames) {
  const std::string archive = Export(war_, "ARCHIVE");
  auto first = Text<v1::ImportRequest>("name: 'copy'");
  first.set_chunk(archive.substr(0, 100));
  v1::ImportRequest second;
  second.set_chunk(archive.substr(100));
  Post("ArchiveService/Import", "connect+proto",
       Framed(first.SerializeAsString()) + Framed(second.SerializeAsString()));
  // The archive is followed by new seeds in the original, and in the copy by the import as well.
  EXPECT_EQ(HeadOf("copy").number(), HeadOf(war_).number() + 1);
}

TEST_F(GatewayCalls, AMapPictureIsTheFirstEntrysAttachment) {
  Create("drawn", "map_picture { name: 'map.png' content: 'coast and hills' }");
  const std::string token = Invite("drawn", "role: ROLE_SPECTATOR").token();
  const auto campaign = client_.Ask<v1::GetCampaignResponse>(token, v1::GetCampaignRequest());
  auto request = Text<v1::GetAttachmentRequest>("entry: 1");
  request.set_sha256(campaign.value().map_picture().sha256());
  EXPECT_THAT(Post("LedgerService/GetAttachment", "connect+proto",
                   Framed(request.SerializeAsString()), Bearer(token))
                  .body,
              HasSubstr("coast and hills"));
}

}  // namespace
}  // namespace muster::server

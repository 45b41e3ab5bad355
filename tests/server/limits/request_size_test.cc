// Each kind of request has its limits, on both ports, and is refused in words that name them.
#include <thread>

#include "muster/casualties/v1/commands.pb.h"
#include "muster/v1/file_service.pb.h"
#include "server/running_gateway.h"

namespace muster::server {
namespace {

using testing::HasSubstr;

class RequestSize : public RunningGateway {
 protected:
  static constexpr size_t kMib = size_t{1} << 20;

  // The refusal on the gRPC port, once the web port has been seen to give the same.
  absl::Status Send(const std::string& method, const std::string& bytes) const {
    const absl::Status status = client_.Start("/muster.v1." + method, kOwner, {bytes})->Finish();
    const gateway::HttpResponse reply = Post(method, "proto", bytes);
    EXPECT_THAT(reply.body, HasSubstr(status.ok() ? "" : ReasonOf(status)));
    EXPECT_EQ(reply.status == 413, ReasonOf(status) == "REQUEST_TOO_LARGE");
    return status;
  }

  void ExpectTooLarge(const std::string& method, const std::string& bytes, const char* limit) {
    const absl::Status status = Send(method, bytes);
    EXPECT_EQ(status.code(), absl::StatusCode::kResourceExhausted);
    EXPECT_THAT(std::string(status.message()), HasSubstr(limit));
  }

  static std::string FormWithKeys(int keys) {
    auto request = Text<v1::FillFormRequest>("campaign: 'war' order { verb: 'pass' }");
    for (int i = 0; i < keys; ++i) request.mutable_order()->add_arguments();
    return request.SerializeAsString();
  }
};

TEST_F(RequestSize, APlainRequestIsSmall) {
  v1::GetHeadRequest request;
  request.set_campaign(std::string(size_t{65} << 10, 'x'));
  ExpectTooLarge("LedgerService/GetHead", request.SerializeAsString(), "at most 64 KiB");
  EXPECT_THAT(Post("LedgerService/GetHead", "json", std::string(100'000, ' ')).body,
              HasSubstr("at most 96 KiB of JSON"));
}

TEST_F(RequestSize, TheLastItemIsTakenAndTheNextIsNot) {
  EXPECT_EQ(Send("PlayService/FillForm", FormWithKeys(20'000)), absl::OkStatus());
  ExpectTooLarge("PlayService/FillForm", FormWithKeys(20'001), "at most 20,000 items");
}

TEST_F(RequestSize, DiceUnknownFieldsAndTypedRowsAreItems) {
  v1::SubmitRequest dice;
  dice.add_submissions()->mutable_dice()->Resize(20'000, 1);
  ExpectTooLarge("PlayService/Submit", dice.SerializeAsString(), "20,000 items");

  v1::GetHeadRequest unknown;
  for (int i = 0; i <= 1000; ++i) {
    unknown.GetReflection()->MutableUnknownFields(&unknown)->AddVarint(1, 0);
  }
  ExpectTooLarge("LedgerService/GetHead", unknown.SerializeAsString(), "1,000 items");

  casualties::v1::Command command;
  for (int i = 0; i < 10'000; ++i) command.mutable_roster()->add_units()->set_models(1);
  v1::FillFormRequest typed;
  typed.mutable_order()->mutable_command()->PackFrom(command);
  ExpectTooLarge("PlayService/FillForm", typed.SerializeAsString(), "20,000 items");

  // A parser would join the type in the one to the bytes in the other.
  v1::FillFormRequest type_alone = typed;
  type_alone.mutable_order()->mutable_command()->clear_value();
  typed.mutable_order()->mutable_command()->clear_type_url();
  const std::string halves = typed.SerializeAsString() + type_alone.SerializeAsString();
  EXPECT_EQ(ReasonOf(Send("PlayService/FillForm", halves)), "BAD_REQUEST");
}

TEST_F(RequestSize, OnlyFilesMayBeLarge) {
  v1::AdjustRequest request;
  request.set_reason(std::string(5 * kMib, 'x'));
  ExpectTooLarge("CorrectionService/Adjust", request.SerializeAsString(), "4 MiB apart from");
  request.clear_reason();
  for (int i = 0; i < 3; ++i) request.add_files()->set_content(std::string(11 * kMib, 'x'));
  ExpectTooLarge("CorrectionService/Adjust", request.SerializeAsString(), "at most 32 MiB");
}

TEST_F(RequestSize, NestingIsCountedThroughTypedCommandsAndAnyQuotes) {
  v1::FillFormRequest request;
  for (int i = 0; i < 6; ++i) {
    const v1::FillFormRequest inner = request;
    request.mutable_order()->mutable_command()->PackFrom(inner);
  }
  ExpectTooLarge("PlayService/FillForm", request.SerializeAsString(), "16 levels");
  EXPECT_THAT(Post("PlayService/FillForm", "json", "{'\"':" + std::string(17, '[')).body,
              HasSubstr("16 levels"));
}

TEST_F(RequestSize, BytesThatAreNoMessageAreNamed) {
  for (const char* bytes : {"\xff\xff", "\x0a\x05war", "\x0b\x0c", "\x0a\x01\xff"}) {
    EXPECT_EQ(ReasonOf(Send("LedgerService/GetHead", bytes)), "BAD_REQUEST");
  }
}

TEST_F(RequestSize, ABodyInChunksHasTheSameLimit) {
  HttpClient client(port_);
  client.Send("POST /muster.v1.LedgerService/GetHead HTTP/1.1\r\n" + Bearer() +
              "Content-Type: application/proto\r\nTransfer-Encoding: chunked\r\n\r\n");
  for (int i = 0; i < 17; ++i) client.Send("1000\r\n" + std::string(4096, 'x') + "\r\n");
  EXPECT_THAT(client.Whole().body, HasSubstr("at most 64 KiB"));
}

TEST_F(RequestSize, AnUnknownTokenIsRefusedWithoutItsBody) {
  for (const auto* method : AllMethods()) {
    if (method->name() == "GetServer" || method->name() == "GetCalendar") continue;
    const std::string path = absl::StrCat("/", method->service()->full_name(), "/", method->name());
    EXPECT_EQ(ReasonOf(client_.Start(path, "a-guess", {})->Finish()), "UNKNOWN_TOKEN") << path;
    HttpClient client(port_);
    client.Send("POST " + path + " HTTP/1.1\r\n" + Bearer("a-guess") +
                "Content-Type: application/json\r\nContent-Length: 9\r\n\r\n");
    EXPECT_EQ(client.Head().status, 401) << path;
  }
}

TEST_F(RequestSize, ALongLivedConnectionIsNotHeldToItsTotal) {
  const std::string unknown_service = "\x0a\x7f" + std::string(127, 'x');
  const GrpcClient anonymous(server_->endpoint().Address());
  for (int i = 0; i < 1000; ++i) {
    ASSERT_EQ(
        anonymous.Start("/grpc.health.v1.Health/Check", "", {unknown_service})->Finish().code(),
        absl::StatusCode::kNotFound);
  }
  v1::ReadRosterRequest large;
  large.mutable_file()->set_content(std::string(30 * kMib, 'x'));
  for (int i = 0; i < 4; ++i) ASSERT_EQ(client_.Start(kOwner, large)->Finish(), absl::OkStatus());
}

TEST_F(RequestSize, ANewConnectionMayBeginWithManyUploadsAtOnce) {
  v1::ReadRosterRequest request;
  request.mutable_file()->set_content(std::string(kMib, 'x'));
  const GrpcClient fresh(server_->endpoint().Address());
  std::vector<std::jthread> senders(20);
  for (std::jthread& sender : senders) {
    sender =
        std::jthread([&] { EXPECT_EQ(fresh.Start(kOwner, request)->Finish(), absl::OkStatus()); });
  }
}

TEST_F(RequestSize, ATurnSheetHasTheLimitsOfItsBatch) {
  v1::ReadTurnSheetRequest request;
  request.set_campaign(war_);
  std::string& sheet = *request.mutable_file()->mutable_content() = "seat,verb,dice\nchaos,pass,";
  for (int i = 0; i < 20'000; ++i) sheet += "1 ";
  EXPECT_THAT(client_.Ask<v1::ReadTurnSheetResponse>(kOwner, request).value().DebugString(),
              HasSubstr("20,000 items"));
}

}  // namespace
}  // namespace muster::server

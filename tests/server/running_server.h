// A real server on loopback, in the test's own process.
#pragma once

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "muster/refusal.h"
#include "rules/rulebook.h"
#include "server/grpc_client.h"
#include "server/server.h"
#include "store/memory/memory_store.h"

namespace muster::server {

// A message from protobuf's text format.
template <typename Message, typename... Parts>
Message Text(const Parts&... text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(absl::StrCat(text...), &message));
  return message;
}

inline std::string ReasonOf(const absl::Status& status) { return DetailOf(status).reason(); }

class RunningServer : public testing::Test {
 protected:
  static constexpr char kOwner[] = "the-owners-token-for-tests";

  // Gives its id. `more` is further fields of the request.
  std::string Create(const std::string& name, const std::string& more = "") {
    const auto request = Text<v1::CreateCampaignRequest>(
        "name: '", name, "' preset: 'storm-of-chaos' modules: 'reserves' ", more);
    return client_.Ask<v1::CreateCampaignResponse>(kOwner, request).value().campaign().id();
  }

  v1::InviteResponse Invite(const std::string& campaign, const std::string& fields) {
    const auto request = Text<v1::InviteRequest>("campaign: '", campaign, "' ", fields);
    return client_.Ask<v1::InviteResponse>(kOwner, request).value();
  }

  void Revoke(const std::string& campaign, const std::string& member) {
    const auto request =
        Text<v1::RevokeRequest>("campaign: '", campaign, "' member: '", member, "' reason: 'left'");
    ASSERT_EQ(client_.Start(kOwner, request)->Finish(), absl::OkStatus());
  }

  // Writes one entry, which gives Chaos a point, and gives its number.
  int64_t Gift(const std::string& campaign, const std::string& reason = "a gift",
               const std::string& file = "") {
    auto request = Text<v1::AdjustRequest>("posting { account: 'reserve:chaos' amount: 1 }");
    request.set_campaign(campaign);
    request.set_reason(reason);
    if (!file.empty()) {
      request.add_files()->set_name("photo.jpg");
      request.mutable_files(0)->set_content(file);
    }
    return client_.Ask<v1::AdjustResponse>(kOwner, request).value().entries(0).number();
  }

  v1::Head HeadOf(const std::string& campaign) {
    const auto request = Text<v1::GetHeadRequest>("campaign: '", campaign, "'");
    return client_.Ask<v1::GetHeadResponse>(kOwner, request).value().head();
  }

  // The chunks of a streamed file, put together.
  template <typename Response>
  std::string Download(const google::protobuf::Message& request) {
    const std::unique_ptr<ClientCall> call = client_.Start(kOwner, request);
    std::string file;
    for (Response part; const auto bytes = call->Read(); file += part.chunk()) {
      EXPECT_TRUE(part.ParseFromString(*bytes));
    }
    EXPECT_EQ(call->Finish(), absl::OkStatus());
    return file;
  }

  std::string Export(const std::string& campaign, const std::string& format) {
    return Download<v1::ExportResponse>(
        Text<v1::ExportRequest>("campaign: '", campaign, "' format: EXPORT_FORMAT_", format));
  }

  MemoryStore store_;
  Ledger ledger_{store_, rules::BuiltIn(), {.owner_token = kOwner}};
  std::unique_ptr<Server> server_ = Server::Start(ledger_, rules::BuiltIn(), {}, {}, {}).value();
  GrpcClient client_{server_->endpoint().Address()};
};

}  // namespace muster::server

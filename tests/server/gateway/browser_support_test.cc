// What the gateway does for a browser behind a proxy, and for one that forgets.
#include "server/net/proxies.h"
#include "server/running_gateway.h"

namespace muster::server {
namespace {

using testing::HasSubstr;

class BodyInParts : public RunningGateway {
 protected:
  gateway::HttpResponse PostPart(size_t offset, size_t size,
                                 const std::string& token = kOwner) const {
    return Post(
        "CorrectionService/Adjust", "proto", body_.substr(offset, size),
        absl::StrCat(Bearer(token), "Muster-Part: one ", offset, " ", body_.size(), "\r\n"));
  }

  const std::string body_ =
      Text<v1::AdjustRequest>(
          "campaign: 'war' posting { account: 'reserve:chaos' amount: 1 } reason: 'in parts'")
          .SerializeAsString();
  const int64_t head_ = HeadOf(war_).number();
};

TEST_F(BodyInParts, IsCarriedOutOnceItIsWhole) {
  EXPECT_EQ(PostPart(0, 10).status, 202);
  EXPECT_EQ(PostPart(10, 10).status, 202);
  EXPECT_EQ(HeadOf(war_).number(), head_);
  EXPECT_THAT(PostPart(20, body_.size()).body, HasSubstr("in parts"));
  EXPECT_EQ(HeadOf(war_).number(), head_ + 1);
}

TEST_F(BodyInParts, TakesNoPartOutOfTurnOrFromAnotherToken) {
  const std::string other = Invite(war_, "role: ROLE_REFEREE").token();
  EXPECT_EQ(PostPart(0, 10).status, 202);
  EXPECT_EQ(PostPart(20, body_.size()).headers["muster-part"], "missing");
  EXPECT_EQ(PostPart(10, body_.size(), other).status, 409);
  EXPECT_EQ(PostPart(0, 10, "a-guess").status, 401);
  EXPECT_EQ(HeadOf(war_).number(), head_ + 1);
}

TEST_F(BodyInParts, IsRefusedAtItsFirstPartIfItWouldBeTooLarge) {
  EXPECT_THAT(
      Post("CorrectionService/Adjust", "proto", "x", Bearer() + "Muster-Part: one 0 999999999\r\n")
          .body,
      HasSubstr("resource_exhausted"));
}

using LinkCookie = RunningGateway;

TEST_F(LinkCookie, IsSetOnlyByThePageAndOpensNothing) {
  const auto set = [&](const std::string& type, const std::string& body) {
    return HttpClient(port_)
        .Send(absl::StrCat("POST /browser/links/7461 HTTP/1.1\r\nHost: localhost\r\nContent-Type: ",
                           type, "\r\nContent-Length: ", body.size(), "\r\n\r\n", body))
        .Whole();
  };
  EXPECT_THAT(set("application/x-muster-links", "war:abc|").headers["set-cookie"],
              testing::AllOf(HasSubstr("muster-links=war:abc|; Path=/browser/links/7461;"),
                             HasSubstr("SameSite=Strict")));
  EXPECT_EQ(set("text/plain", "war:abc|").status, 400);
  EXPECT_EQ(set("application/x-muster-links", "a; Domain=example").status, 400);

  const std::string cookie = absl::StrCat("Cookie: other=1; muster-links=:", kOwner, "|\r\n");
  gateway::HttpResponse recalled = HttpClient(port_).Get("/browser/links/7461", cookie).Whole();
  EXPECT_EQ(recalled.body, absl::StrCat(":", kOwner, "|"));
  EXPECT_EQ(recalled.headers["cache-control"], "no-store");
  EXPECT_FALSE(recalled.headers.contains("access-control-allow-origin"));
  EXPECT_EQ(Post("CampaignService/ListCampaigns", "json", "{}", cookie).status, 401);
}

TEST(TrustedProxies, AreBelievedOnlyForWhatTheyAdded) {
  TrustedProxies proxies;
  ASSERT_EQ(proxies.Add("127.0.0.1"), absl::OkStatus());
  EXPECT_EQ(proxies.ClientOf("127.0.0.1", "203.0.113.7"), "203.0.113.7");
  EXPECT_EQ(proxies.ClientOf("127.0.0.1", "198.51.100.1, 203.0.113.7"), "203.0.113.7");
  EXPECT_EQ(proxies.ClientOf("127.0.0.1", "nonsense"), "127.0.0.1");
  EXPECT_EQ(proxies.ClientOf("203.0.113.7", "198.51.100.1"), "203.0.113.7");
  EXPECT_FALSE(proxies.Add("proxy.example").ok());
}

}  // namespace
}  // namespace muster::server

// The guard is judged as a function. Only the test's own receiver is ever dialled.
#include "server/notifications/address_guard.h"

#include <arpa/inet.h>
#include <gmock/gmock.h>

#include "muster/refusal.h"
#include "server/notifications/http_post.h"
#include "support/mock_receiver.h"

namespace muster::server {
namespace {

bool IsPublicText(const char* text) {
  sockaddr_in v4{.sin_family = AF_INET};
  if (inet_pton(AF_INET, text, &v4.sin_addr) == 1)
    return IsPublicAddress(reinterpret_cast<const sockaddr&>(v4));
  sockaddr_in6 v6{.sin6_family = AF_INET6};
  EXPECT_EQ(inet_pton(AF_INET6, text, &v6.sin6_addr), 1) << text;
  return IsPublicAddress(reinterpret_cast<const sockaddr&>(v6));
}

TEST(AddressGuard, KnowsBothEndsOfEachRangeThatIsNotPublic) {
  for (const char* text : {"0.0.0.0",
                           "0.255.255.255",
                           "10.0.0.0",
                           "10.255.255.255",
                           "100.64.0.0",
                           "100.127.255.255",
                           "127.0.0.1",
                           "127.255.255.255",
                           "169.254.0.0",
                           "169.254.255.255",
                           "172.16.0.0",
                           "172.31.255.255",
                           "192.168.0.0",
                           "192.168.255.255",
                           "198.18.0.0",
                           "198.19.255.255",
                           "203.0.113.7",
                           "224.0.0.0",
                           "255.255.255.255",
                           "::",
                           "::1",
                           "fc00::1",
                           "fdff::1",
                           "fe80::1",
                           "ff02::1",
                           "2001:db8::1",
                           "2001::1",
                           "::ffff:127.0.0.1",
                           "::ffff:10.0.0.1",
                           "64:ff9b::10.0.0.1",
                           "64:ff9b:1::1",
                           "2002:7f00:1::",
                           "::127.0.0.1"}) {
    EXPECT_FALSE(IsPublicText(text)) << text;
  }
  for (const char* text :
       {"1.0.0.0",     "9.255.255.255",   "11.0.0.0",        "100.63.255.255",
        "100.128.0.0", "126.255.255.255", "128.0.0.0",       "169.253.255.255",
        "169.255.0.0", "172.15.255.255",  "172.32.0.0",      "192.167.255.255",
        "192.169.0.0", "198.17.255.255",  "198.20.0.0",      "223.255.255.255",
        "2001:200::1", "2a00::1",         "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"}) {
    EXPECT_TRUE(IsPublicText(text)) << text;
  }
}

TEST(AddressGuard, RefusesWhatIsNotHttpsAndPublicAndQuotesNoSecret) {
  const WebhookPolicy policy;
  EXPECT_TRUE(policy.Check("https://chat.example/hush").value().must_be_public);
  for (const char* url :
       {"http://chat.example/hush", "https://localhost/hush", "https://LOCALHOST/hush",
        "https://127.0.0.1/hush", "https://2130706433/hush", "https://0x7f.1/hush",
        "https://[::1]/hush", "https://[::ffff:10.0.0.1]/hush", "https://192.168.1.1:8443/hush"}) {
    const absl::Status refused = policy.Check(url).status();
    EXPECT_EQ(DetailOf(refused).reason(), "WEBHOOK_NOT_ALLOWED") << url;
    EXPECT_THAT(refused.ToString(), testing::Not(testing::HasSubstr("hush")));
  }
  for (const std::string& url :
       std::vector<std::string>{"", "chat.example/hush", "file:///hush", "gopher://chat.example/",
                                "https://ada:hush@chat.example/", "https://chat.example/a b",
                                "https://chat.example/" + std::string(2'000, 'a')}) {
    EXPECT_EQ(DetailOf(policy.Check(url).status()).reason(), "BAD_WEBHOOK") << url;
  }
}

TEST(AddressGuard, TheOwnerAllowsOneSchemeHostAndPort) {
  WebhookPolicy policy;
  ASSERT_EQ(policy.Allow("http://10.0.0.5:8080"), absl::OkStatus());
  EXPECT_FALSE(policy.Check("http://10.0.0.5:8080/hook").value().must_be_public);
  for (const char* url : {"http://10.0.0.5/hook", "http://10.0.0.5:8081/", "https://10.0.0.5:8080/",
                          "http://10.0.0.5:8080@10.0.0.6/"}) {
    EXPECT_FALSE(policy.Check(url).ok()) << url;
  }
  EXPECT_FALSE(policy.Allow("http://10.0.0.5/hook").ok());
}

TEST(AddressGuard, JudgesTheAddressThatANameLeadsToBeforeItIsDialled) {
  const MockReceiver receiver;
  const WebhookTarget target{.url = absl::StrCat("https://localhost:", receiver.port(), "/hook")};
  EXPECT_EQ(PostJson(target, "{}", {}).failure, "its name leads to an address that is not public");
  EXPECT_EQ(receiver.connections(), 0);
}

TEST(WebhookPost, FollowsNoRedirect) {
  MockReceiver receiver;
  receiver.AnswerNext("307 Moved\r\nLocation: /elsewhere");
  EXPECT_EQ(PostJson({.url = receiver.origin(), .must_be_public = false}, "{}", {}).status, 307);
  EXPECT_EQ(receiver.connections(), 1);
}

TEST(WebhookPost, ReadsEachWayOfAskingForAPause) {
  MockReceiver receiver;
  const auto wait_after = [&](const std::string& head) {
    receiver.AnswerNext(head);
    return PostJson({.url = receiver.origin(), .must_be_public = false}, "{}", {}).wait;
  };
  EXPECT_EQ(wait_after("429 Slow\r\nRetry-After: 65"), absl::Seconds(65));
  EXPECT_EQ(wait_after("429 Slow\r\nRetry-After: 1.5"), absl::Milliseconds(1'500));
  EXPECT_EQ(wait_after("503 Away\r\nRetry-After: Fri, 31 Dec 2100 23:59:59 GMT"), absl::Hours(24));
  EXPECT_EQ(wait_after("200 OK\r\nX-RateLimit-Remaining: 0\r\nX-RateLimit-Reset-After: 7"),
            absl::Seconds(7));
  EXPECT_EQ(wait_after("200 OK\r\nX-RateLimit-Remaining: 4\r\nX-RateLimit-Reset-After: 7"),
            absl::ZeroDuration());
}

}  // namespace
}  // namespace muster::server

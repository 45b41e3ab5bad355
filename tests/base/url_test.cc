#include "net/url.h"

#include <gtest/gtest.h>

namespace muster {
namespace {

TEST(Url, HasItsParts) {
  const Url url = ParseUrl("MUSTERS://192.0.2.1.example:7460/winter%20war#a-token").value();
  EXPECT_EQ(url.scheme, "musters");
  EXPECT_EQ(url.host, "192.0.2.1.example");
  EXPECT_EQ(url.port, 7460);
  EXPECT_EQ(url.path, "/winter war");
  EXPECT_EQ(url.fragment, "a-token");
  EXPECT_EQ(ParseUrl("muster://[::1]").value().port, std::nullopt);
}

TEST(Url, NeedsAHostAndNoUser) {
  for (const char* text : {"", "club.example", "muster://", "muster://ada@club.example",
                           "muster://club.example:65536", "muster://club example"}) {
    EXPECT_FALSE(ParseUrl(text).has_value()) << text;
  }
}

TEST(Url, AHostIsLoopbackByItsAddressAndNotByHowItsNameStarts) {
  for (const char* host : {"localhost", "127.8.8.8", "[::1]"})
    EXPECT_TRUE(IsLoopbackHost(host)) << host;
  for (const char* host : {"127.example", "localhost.example"})
    EXPECT_FALSE(IsLoopbackHost(host)) << host;
}

}  // namespace
}  // namespace muster

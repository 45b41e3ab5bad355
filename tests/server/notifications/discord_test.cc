#include "server/notifications/discord.h"

#include <gmock/gmock.h>

#include <boost/json/parse.hpp>
#include <set>

#include "absl/strings/str_cat.h"
#include "json/json.h"
#include "text/unicode.h"

namespace muster::server {
namespace {

// Discord takes 2,000 characters in a message, and 100 users among its allowed mentions.
TEST(DiscordBodies, KeepWithinDiscordsLimitsAndMentionEachAwaitedMember) {
  constexpr int kMembers = 300;
  v1::Notification notification;
  notification.set_campaign_name("League");
  store::v1::Notifications stored;
  v1::Notice& notice = *notification.add_notices();
  notice.set_kind(v1::NOTICE_KIND_OVERDUE);
  notice.set_text("A crowded seat, to play");
  for (int64_t member = 0; member < kMembers; ++member) {
    notice.add_members(absl::StrCat(member));
    (*stored.mutable_members())[absl::StrCat(member)].set_discord_id(
        absl::StrCat(10'000'000'000'000'000 + member));
  }
  (*stored.mutable_members())["idle"].set_discord_id("99999999999999999");

  std::set<std::string> mentioned;
  for (const std::string& body : DiscordBodies(notification, stored)) {
    const JsonValue message = boost::json::parse(body);
    const JsonArray& users = message.at("allowed_mentions").at("users").as_array();
    EXPECT_LE(CodePoints(message.at("content").as_string().c_str()).size(), 2'000);
    EXPECT_LE(users.size(), 100);
    EXPECT_TRUE(message.at("allowed_mentions").at("parse").as_array().empty());
    for (const JsonValue& user : users) mentioned.emplace(user.as_string().c_str());
  }
  EXPECT_EQ(mentioned.size(), kMembers);
  EXPECT_FALSE(mentioned.contains("99999999999999999"));
}

TEST(DiscordWebhook, IsKnownByItsPathAndKeepsItsThread) {
  EXPECT_TRUE(
      IsDiscordWebhook(ParseUrl("https://chat.example/api/webhooks/12/token").value_or(Url())));
  EXPECT_TRUE(IsDiscordWebhook(
      ParseUrl("https://chat.example/api/v10/webhooks/12/token/").value_or(Url())));
  EXPECT_FALSE(
      IsDiscordWebhook(ParseUrl("https://chat.example/api/webhooks/news").value_or(Url())));
  EXPECT_EQ(ConfirmingUrl("https://chat.example/a?thread_id=7"),
            "https://chat.example/a?thread_id=7&wait=true");
}

}  // namespace
}  // namespace muster::server

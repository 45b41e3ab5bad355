#include "server/notifications/discord.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "formats/bulletin_markdown.h"
#include "json/json.h"

namespace muster::server {
namespace {

constexpr int kSuppressEmbeds = 1 << 2;

constexpr std::pair<v1::NoticeKind, const char*> kHeadings[] = {
    {v1::NOTICE_KIND_TEST, ""},
    {v1::NOTICE_KIND_ANNOUNCEMENT, "From the referee"},
    {v1::NOTICE_KIND_REPORT, "Reported"},
    {v1::NOTICE_KIND_RESULT, "Results"},
    {v1::NOTICE_KIND_DISPUTE, "Disputes"},
    {v1::NOTICE_KIND_RULING, "Rulings"},
    {v1::NOTICE_KIND_CORRECTION, "Corrections"},
    {v1::NOTICE_KIND_OVERDUE, "Overdue"},
    {v1::NOTICE_KIND_DUE_SOON, "Due soon"},
    {v1::NOTICE_KIND_AWAITED, "Waiting on"},
};

// Play of a turn whose bulletin goes with it needs no line of its own.
bool IsInABulletin(const v1::Notice& notice, const v1::Notification& notification) {
  const bool is_play = notice.kind() == v1::NOTICE_KIND_REPORT ||
                       notice.kind() == v1::NOTICE_KIND_RESULT ||
                       notice.kind() == v1::NOTICE_KIND_ANNOUNCEMENT;
  return is_play && std::ranges::any_of(notification.notices(), [&](const v1::Notice& other) {
           return other.kind() == v1::NOTICE_KIND_BULLETIN && other.turn() == notice.turn();
         });
}

std::string MentionOf(const std::string& id) { return absl::StrCat("<@", id, ">"); }

// Adds to `mentioned` the ids that the line holds.
std::string LineOf(const v1::Notice& notice, const store::v1::Notifications& stored,
                   std::set<std::string>& mentioned) {
  std::string line = notice.entry() == 0 ? "- " : absl::StrCat("- `#", notice.entry(), "` ");
  line += markdown::Plain(notice.text());
  // Discord shows this in each reader's own time zone.
  if (notice.has_due()) absl::StrAppend(&line, " (due <t:", notice.due().seconds(), ":f>)");
  for (const std::string& member : notice.members()) {
    const auto reminders = stored.members().find(member);
    if (reminders == stored.members().end() || reminders->second.discord_id().empty()) continue;
    mentioned.insert(reminders->second.discord_id());
    absl::StrAppend(&line, " ", MentionOf(reminders->second.discord_id()));
  }
  return line;
}

// Discord allows 100 mentions, and no more than that fit in a message.
std::string BodyOf(const std::string& content, const std::set<std::string>& mentioned) {
  JsonArray users;
  for (const std::string& id : mentioned) {
    if (absl::StrContains(content, MentionOf(id))) users.emplace_back(id);
  }
  return JsonText(
      JsonObject{{"content", content},
                 {"allowed_mentions", JsonObject{{"parse", JsonArray()}, {"users", users}}},
                 {"flags", kSuppressEmbeds}});
}

}  // namespace

bool IsDiscordWebhook(const Url& url) {
  std::vector<std::string> parts = absl::StrSplit(url.path, '/', absl::SkipEmpty());
  if (parts.size() == 5 && parts[1].starts_with('v')) parts.erase(parts.begin() + 1);
  return parts.size() == 4 && parts[0] == "api" && parts[1] == "webhooks" &&
         std::ranges::all_of(parts[2], absl::ascii_isdigit);
}

std::string ConfirmingUrl(const std::string& url) {
  const std::string sent = url.substr(0, url.find('#'));
  return sent + (absl::StrContains(sent, '?') ? "&wait=true" : "?wait=true");
}

std::vector<std::string> DiscordBodies(const v1::Notification& notification,
                                       const store::v1::Notifications& stored) {
  std::vector<std::string> bodies;
  for (const v1::Notice& notice : notification.notices()) {
    for (const std::string& message : notice.bulletin()) bodies.push_back(BodyOf(message, {}));
  }
  std::set<std::string> mentioned;
  std::vector<markdown::Section> sections;
  for (const auto& [kind, heading] : kHeadings) {
    markdown::Section section{heading};
    for (const v1::Notice& notice : notification.notices()) {
      if (notice.kind() == kind && !IsInABulletin(notice, notification))
        section.lines.push_back(LineOf(notice, stored, mentioned));
    }
    if (!section.lines.empty()) sections.push_back(std::move(section));
  }
  if (sections.empty()) return bodies;
  if (!notification.url().empty()) sections.push_back({"", {"<" + notification.url() + ">"}});
  for (const std::string& message :
       markdown::Messages(markdown::Plain(notification.campaign_name()), sections)) {
    bodies.push_back(BodyOf(message, mentioned));
  }
  return bodies;
}

}  // namespace muster::server

#include "server/notifications/news.h"

#include <algorithm>

#include "base/status.h"
#include "formats/news_text.h"
#include "server/notifications/correction_news.h"
#include "server/notifications/limits.h"
#include "server/notifications/reminders.h"
#include "server/services/bulletin_reader.h"
#include "text/english.h"
#include "text/unicode.h"

namespace muster::server {
namespace {

constexpr int kEntriesAtOnce = 1'000;

v1::Notification NotificationOf(const v1::GetCampaignResponse& about) {
  v1::Notification notification;
  notification.set_campaign(about.campaign().id());
  notification.set_campaign_name(about.campaign().name());
  notification.set_head(about.head().number());
  return notification;
}

bool EndsCampaign(const v1::ShownEvent& shown) {
  v1::Event event;
  return shown.payload().UnpackTo(&event) && event.has_ended();
}

v1::NoticeKind NoticeKindOf(const v1::ShownEntry& entry, bool is_a_referees) {
  const v1::Record& record = entry.record();
  // Its amendment tells of a command that was decided again.
  if (entry.replaces() != 0 || entry.inserted()) return v1::NOTICE_KIND_UNSPECIFIED;
  if (record.has_dispute_ruled()) return v1::NOTICE_KIND_RULING;
  if (record.has_dispute_opened() || record.has_dispute_reopened()) return v1::NOTICE_KIND_DISPUTE;
  if (HasRole(entry, v1::EVENT_ROLE_RESULT) || std::ranges::any_of(entry.events(), EndsCampaign)) {
    return v1::NOTICE_KIND_RESULT;
  }
  if (HasRole(entry, v1::EVENT_ROLE_REPORT)) return v1::NOTICE_KIND_REPORT;
  // The ledger's own commands are adjustments and changes of settings.
  if (record.has_rewound() || record.has_amended() ||
      (is_a_referees && entry.command().Is<v1::Command>()))
    return v1::NOTICE_KIND_CORRECTION;
  return is_a_referees || record.has_closed() ? v1::NOTICE_KIND_ANNOUNCEMENT
                                              : v1::NOTICE_KIND_UNSPECIFIED;
}

// Adds the news among the next entries, and gives the number of the last that it has read.
absl::StatusOr<int64_t> AddEntryNotices(const Session& spectator, int64_t after,
                                        v1::Notification& news) {
  v1::ListEntriesRequest request;
  request.set_after(after);
  request.set_through(std::min(news.head(), after + kEntriesAtOnce));
  ASSIGN_OR_RETURN(const std::vector<v1::ShownEntry> entries, PublicEntries(spectator, request));
  request.set_only_corrections(true);
  ASSIGN_OR_RETURN(const std::vector<v1::ShownEntry> corrections,
                   PublicEntries(spectator, request));

  for (const v1::ShownEntry& entry : entries) {
    const v1::NoticeKind kind = NoticeKindOf(
        entry,
        std::ranges::binary_search(corrections, entry.number(), {}, &v1::ShownEntry::number));
    const std::string text = kind == v1::NOTICE_KIND_UNSPECIFIED ? "" : NewsText(entry);
    if (text.empty()) continue;
    ASSIGN_OR_RETURN(std::vector<std::string> texts, ChangesMadeBy(spectator, entry));
    texts.insert(texts.begin(), text);
    if (news.notices_size() + std::ssize(texts) > limits::kNewsNotices) return entry.number() - 1;
    for (const std::string& each : texts) {
      v1::Notice& notice = *news.add_notices();
      notice.set_kind(kind);
      notice.set_text(Shortened(each, limits::kNoticeBytes));
      notice.set_entry(entry.number());
      notice.set_turn(entry.turn());
    }
  }
  return request.through();
}

absl::Status AddBulletinNotice(const Session& spectator, int turn, v1::Notification& news) {
  v1::GetBulletinRequest request;
  request.set_turn(turn);
  ASSIGN_OR_RETURN(v1::GetBulletinResponse bulletin, ReadBulletin(spectator, request));
  auto& messages = *bulletin.mutable_messages();
  // The standings are at its end, so a long one loses its middle.
  if (const int extra = messages.size() - limits::kBulletinMessages; extra > 0) {
    constexpr int kMiddle = limits::kBulletinMessages / 2;
    messages.DeleteSubrange(kMiddle, extra);
    messages[kMiddle] = "…and much more, which is in the chronicle.";
  }
  v1::Notice& notice = *news.add_notices();
  notice.set_kind(v1::NOTICE_KIND_BULLETIN);
  notice.set_turn(turn);
  notice.mutable_bulletin()->Swap(&messages);
  return absl::OkStatus();
}

// A turn's bulletin goes out when the next turn begins, or when the game ends or is closed.
int FirstTurnInPlay(const v1::GetCampaignResponse& about, const v1::View& view) {
  return view.turn() + (view.has_ended() || about.closed() ? 1 : 0);
}

}  // namespace

absl::StatusOr<NewsCursor> CursorAtHead(const Session& spectator, absl::Time now) {
  ASSIGN_OR_RETURN(const v1::GetCampaignResponse about, spectator.GetCampaign({}));
  ASSIGN_OR_RETURN(const v1::GetViewResponse game, spectator.GetView({}));
  NewsCursor cursor;
  cursor.set_entry(about.head().number());
  cursor.set_turn(FirstTurnInPlay(about, game.view()));
  cursor.set_remind_at(absl::ToUnixSeconds(now));
  return cursor;
}

absl::StatusOr<v1::Notification> GatherNews(const Session& spectator, absl::Time now,
                                            NewsCursor& cursor) {
  ASSIGN_OR_RETURN(const v1::GetCampaignResponse about, spectator.GetCampaign({}));
  ASSIGN_OR_RETURN(const v1::GetViewResponse game, spectator.GetView({}));
  v1::Notification news = NotificationOf(about);
  news.set_turn(game.view().turn());
  ASSIGN_OR_RETURN(const int64_t last_read, AddEntryNotices(spectator, cursor.entry(), news));
  news.set_head(last_read);
  cursor.set_entry(last_read);
  // The view is of the present, so the rest waits until the entries have caught up with it.
  if (last_read < about.head().number()) return news;

  const int in_play = FirstTurnInPlay(about, game.view());
  for (int turn = std::max(
           {cursor.turn(), in_play - limits::kBulletinNotices, game.view().has_ended() ? 0 : 1});
       turn < in_play; ++turn) {
    RETURN_IF_ERROR(AddBulletinNotice(spectator, turn, news));
  }
  cursor.set_turn(in_play);
  RETURN_IF_ERROR(AddReminders(spectator, game.view(), now, cursor, news));
  return news;
}

absl::StatusOr<v1::Notification> TestNotification(const Session& spectator) {
  ASSIGN_OR_RETURN(const v1::GetCampaignResponse about, spectator.GetCampaign({}));
  v1::Notification test = NotificationOf(about);
  v1::Notice& notice = *test.add_notices();
  notice.set_kind(v1::NOTICE_KIND_TEST);
  notice.set_text("This is a test. The campaign's news will arrive here.");
  return test;
}

}  // namespace muster::server

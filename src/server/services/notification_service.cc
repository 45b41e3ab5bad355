// NotificationService: a referee's webhooks, and each member's reminders.
#include <openssl/crypto.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "crypto/crypto.h"
#include "formats/calendar.h"
#include "muster/refusal.h"
#include "net/url.h"
#include "server/notifications/delivery.h"
#include "server/notifications/discord.h"
#include "server/notifications/limits.h"
#include "server/notifications/news.h"
#include "server/notifications/reminders.h"
#include "server/notifications/signed_json.h"
#include "server/services/routes.h"
#include "text/english.h"

namespace muster::server {
namespace {

using store::v1::StoredReminders;

absl::Status CheckDiscordId(const std::string& id) {
  constexpr size_t kFewestDigits = 17;
  constexpr size_t kMostDigits = 20;
  if (id.empty() || (id.size() >= kFewestDigits && id.size() <= kMostDigits &&
                     std::ranges::all_of(id, absl::ascii_isdigit))) {
    return absl::OkStatus();
  }
  return Invalid("BAD_DISCORD_ID", "a Discord user id is a number of ", kFewestDigits, " to ",
                 kMostDigits, " digits, and not a name")
      .Field("discord_id")
      .Try(
          "turning on Developer Mode in Discord's settings, and then Copy User ID on your profile");
}

v1::Reminders ShowReminders(const std::string& campaign, const StoredReminders& stored) {
  v1::Reminders shown;
  shown.set_discord_id(stored.discord_id());
  if (!stored.calendar_key().empty()) {
    shown.set_calendar_path(
        absl::StrCat("/calendar/", PercentEncoded(campaign), "/", stored.calendar_key(), ".ics"));
  }
  return shown;
}

// The same for every cause, so that it tells nothing of the campaign.
absl::Status NoSuchCalendar() {
  return Unknown("UNKNOWN_CALENDAR", "there is no calendar at this address")
      .Try("copying its address from Muster again");
}

// Empty if it is nobody's.
std::string HolderOfCalendar(const Notifications& stored, const std::string& key) {
  for (const auto& [member, reminders] : stored.members()) {
    const std::string& own = reminders.calendar_key();
    if (!own.empty() && own.size() == key.size() &&
        CRYPTO_memcmp(own.data(), key.data(), key.size()) == 0) {
      return member;
    }
  }
  return "";
}

class NotificationService {
 public:
  explicit NotificationService(const ServiceContext& context)
      : ledger_(context.ledger), options_(context.options) {}

  absl::StatusOr<v1::AddWebhookResponse> AddWebhook(const Session& session,
                                                    const v1::AddWebhookRequest& request) const {
    ASSIGN_OR_RETURN(const v1::Member referee, session.Caller("add a webhook"));
    ASSIGN_OR_RETURN(StoredWebhook fresh, NewWebhook(session.campaign_id(), request));
    fresh.set_added_by(referee.name().empty() ? referee.id() : referee.name());
    fresh.set_added_at(absl::ToUnixSeconds(ledger_.Now()));
    v1::AddWebhookResponse response;
    RETURN_IF_ERROR(UpdateNotifications(
        store(), session.campaign_id(), [&](Notifications& stored) -> absl::Status {
          auto webhook = std::ranges::find(stored.webhooks(), fresh.url(), &StoredWebhook::url);
          if (webhook == stored.webhooks().end()) {
            if (stored.webhooks_size() == limits::kWebhooks) {
              return Refuse("QUOTA_FULL", "a campaign may have ",
                            Count(limits::kWebhooks, "webhook"))
                  .Try("removing one");
            }
            stored.set_last_number(stored.last_number() + 1);
            (*stored.add_webhooks() = fresh).set_number(stored.last_number());
            webhook = stored.webhooks().end() - 1;
          }
          *response.mutable_webhook() = ShowWebhook(*webhook);
          response.set_signing_secret(
              webhook->signing_key().empty() ? "" : SigningSecret(webhook->signing_key()));
          return absl::OkStatus();
        }));
    return response;
  }

  absl::StatusOr<v1::ListWebhooksResponse> ListWebhooks(const Session& session,
                                                        const v1::ListWebhooksRequest&) const {
    RETURN_IF_ERROR(session.Caller("list the webhooks").status());
    ASSIGN_OR_RETURN(const Notifications stored, LoadNotifications(store(), session.campaign_id()));
    v1::ListWebhooksResponse response;
    for (const StoredWebhook& webhook : stored.webhooks())
      *response.add_webhooks() = ShowWebhook(webhook);
    return response;
  }

  absl::StatusOr<v1::TestWebhookResponse> TestWebhook(const Session& session,
                                                      const v1::TestWebhookRequest& request) const {
    RETURN_IF_ERROR(session.Caller("test a webhook").status());
    const Delivery delivery(ledger_, options_.webhook_policy, options_.public_url);
    ASSIGN_OR_RETURN(const StoredWebhook tested,
                     delivery.SendTest(session.campaign_id(), request.number()));
    v1::TestWebhookResponse response;
    *response.mutable_webhook() = ShowWebhook(tested);
    return response;
  }

  absl::StatusOr<v1::RemoveWebhookResponse> RemoveWebhook(
      const Session& session, const v1::RemoveWebhookRequest& request) const {
    RETURN_IF_ERROR(session.Caller("remove a webhook").status());
    RETURN_IF_ERROR(UpdateNotifications(
        store(), session.campaign_id(), [&](Notifications& stored) -> absl::Status {
          RETURN_IF_ERROR(FindWebhook(stored, request.number()).status());
          stored.mutable_webhooks()->erase(
              std::ranges::find(stored.webhooks(), request.number(), &StoredWebhook::number));
          return absl::OkStatus();
        }));
    return v1::RemoveWebhookResponse();
  }

  absl::StatusOr<v1::GetRemindersResponse> GetReminders(const Session& session,
                                                        const v1::GetRemindersRequest&) const {
    ASSIGN_OR_RETURN(const v1::Member caller, session.Caller());
    ASSIGN_OR_RETURN(Notifications stored, LoadNotifications(store(), session.campaign_id()));
    v1::GetRemindersResponse response;
    *response.mutable_reminders() =
        ShowReminders(session.campaign_id(), (*stored.mutable_members())[caller.id()]);
    return response;
  }

  absl::StatusOr<v1::SetRemindersResponse> SetReminders(
      const Session& session, const v1::SetRemindersRequest& request) const {
    ASSIGN_OR_RETURN(const v1::Member caller, session.Caller());
    const std::string discord_id(absl::StripAsciiWhitespace(request.discord_id()));
    RETURN_IF_ERROR(CheckDiscordId(discord_id));
    const v1::CalendarChange calendar = request.calendar();
    if (!v1::CalendarChange_IsValid(calendar)) {
      return Invalid("OUT_OF_RANGE", "there is no such change to a calendar").Field("calendar");
    }
    v1::SetRemindersResponse response;
    RETURN_IF_ERROR(UpdateNotifications(store(), session.campaign_id(), [&](Notifications& stored) {
      StoredReminders& own = (*stored.mutable_members())[caller.id()];
      if (request.has_discord_id()) own.set_discord_id(discord_id);
      if (calendar == v1::CALENDAR_CHANGE_OFF) own.clear_calendar_key();
      if (calendar == v1::CALENDAR_CHANGE_REPLACE ||
          (calendar == v1::CALENDAR_CHANGE_ON && own.calendar_key().empty())) {
        own.set_calendar_key(TokenFrom(RandomBytes(kHashBytes)));
      }
      *response.mutable_reminders() = ShowReminders(session.campaign_id(), own);
      return absl::OkStatus();
    }));
    return response;
  }

  // It holds only what a spectator sees, since other people's servers fetch it.
  absl::StatusOr<v1::GetCalendarResponse> GetCalendar(const v1::GetCalendarRequest& request) const {
    ASSIGN_OR_RETURN(const Notifications stored, LoadNotifications(store(), request.campaign()));
    const std::string holder = HolderOfCalendar(stored, request.key());
    if (holder.empty()) return NoSuchCalendar();
    ASSIGN_OR_RETURN(const Session spectator, ledger_.OpenAsSpectator(request.campaign()));
    ASSIGN_OR_RETURN(const std::vector<v1::Member> members, MembersWithOwner(spectator));
    const auto member = std::ranges::find(members, holder, &v1::Member::id);
    if (member == members.end() || member->revoked() || member->unconfirmed())
      return NoSuchCalendar();

    ASSIGN_OR_RETURN(const v1::GetCampaignResponse about, spectator.GetCampaign({}));
    ASSIGN_OR_RETURN(const v1::GetViewResponse game, spectator.GetView({}));
    CalendarData data{
        .campaign = about.campaign(), .owed = OwedIn(game.view()), .now = ledger_.Now()};
    std::erase_if(data.owed, [&](const v1::Waiting& owed) { return !IsOwedBy(owed, *member); });
    if (!options_.public_url.empty())
      data.url = options_.public_url + "/" + PercentEncoded(request.campaign());
    v1::GetCalendarResponse response;
    response.set_calendar(WriteCalendar(data));
    return response;
  }

 private:
  Store& store() const { return ledger_.store(); }

  absl::StatusOr<StoredWebhook> NewWebhook(const std::string& campaign,
                                           const v1::AddWebhookRequest& request) const {
    ASSIGN_OR_RETURN(
        const WebhookTarget target,
        options_.webhook_policy.Check(std::string(absl::StripAsciiWhitespace(request.url()))));
    if (!v1::WebhookFormat_IsValid(request.format())) {
      return Invalid("BAD_FORMAT", "a webhook is sent Discord's messages or JSON").Field("format");
    }
    const bool discord = request.format() == v1::WEBHOOK_FORMAT_UNSPECIFIED
                             ? IsDiscordWebhook(target.parts)
                             : request.format() == v1::WEBHOOK_FORMAT_DISCORD;
    StoredWebhook webhook;
    webhook.set_url(target.url);
    webhook.set_format(discord ? v1::WEBHOOK_FORMAT_DISCORD : v1::WEBHOOK_FORMAT_JSON);
    if (!discord) webhook.set_signing_key(RandomBytes(kHashBytes));
    ASSIGN_OR_RETURN(const Session spectator, ledger_.OpenAsSpectator(campaign));
    ASSIGN_OR_RETURN(*webhook.mutable_cursor(), CursorAtHead(spectator, ledger_.Now()));
    return webhook;
  }

  const Ledger& ledger_;
  const ServerOptions& options_;
};

template <typename Request, typename Result>
void AddMethod(Routes& routes,
               Result (NotificationService::*method)(const Session&, const Request&) const) {
  routes.AddWithSession<Request>(std::bind_front(method, NotificationService(routes.context())));
}

}  // namespace

void AddNotificationService(Routes& routes) {
  AddMethod(routes, &NotificationService::AddWebhook);
  AddMethod(routes, &NotificationService::ListWebhooks);
  AddMethod(routes, &NotificationService::TestWebhook);
  AddMethod(routes, &NotificationService::RemoveWebhook);
  AddMethod(routes, &NotificationService::GetReminders);
  AddMethod(routes, &NotificationService::SetReminders);
  routes.AddForStrangers(
      *v1::GetCalendarRequest::descriptor(),
      [service = NotificationService(routes.context())](const std::shared_ptr<Call>& call,
                                                        Incoming& incoming) -> absl::Status {
        v1::GetCalendarRequest request;
        RETURN_IF_ERROR(incoming.ParseInto(request));
        ASSIGN_OR_RETURN(const v1::GetCalendarResponse response, service.GetCalendar(request));
        call->Reply(response);
        return absl::OkStatus();
      });
}

}  // namespace muster::server

#include "server/notifications/delivery.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/time/clock.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/refusal.h"
#include "net/url.h"
#include "server/notifications/discord.h"
#include "server/notifications/http_post.h"
#include "server/notifications/limits.h"
#include "server/notifications/news.h"
#include "server/notifications/signed_json.h"
#include "server/telemetry/logging.h"
#include "text/english.h"

namespace muster::server {
namespace {

using store::v1::QueuedMessage;

// Well beyond the time that a receiver has, since servers' clocks differ a little.
constexpr absl::Duration kLease = absl::Seconds(3 * limits::kWebhookSeconds);
// A Discord channel takes 30 messages a minute from its webhooks.
constexpr absl::Duration kBetweenDiscordMessages = absl::Seconds(2);
constexpr absl::Duration kFirstRetry = absl::Seconds(5);
constexpr absl::Duration kLongestRetry = absl::Minutes(30);

// These times are the machine's, and not the ledger's, which a test may have set.
int64_t NowInSeconds() { return absl::ToUnixSeconds(absl::Now()); }
int64_t SecondAfter(absl::Duration wait) { return absl::ToUnixSeconds(absl::Now() + wait) + 1; }

bool IsDiscord(const StoredWebhook& webhook) {
  return webhook.format() == v1::WEBHOOK_FORMAT_DISCORD;
}

enum class NextStep {
  kGoOn,
  kRetry,
  kSkip,   // This message will never be taken, but the next may be.
  kPause,  // No message will be. Discord blocks a machine that goes on trying.
};

struct Verdict {
  NextStep step;
  std::string failure;
};

Verdict VerdictOn(const PostOutcome& outcome) {
  const int status = outcome.status;
  const auto answered = [&](const char* meaning) {
    return absl::StrCat(meaning, " (HTTP ", status, ")");
  };
  if (status == 0) return {NextStep::kRetry, outcome.failure};
  if (status < 300) return {NextStep::kGoOn};
  if (status < 400)
    return {NextStep::kPause, answered("it redirects, and no redirect is followed")};
  if (status == 404 || status == 410) return {NextStep::kPause, answered("it no longer exists")};
  if (status == 401 || status == 403)
    return {NextStep::kPause, answered("it refuses this address")};
  if (status == 429) return {NextStep::kRetry, answered("it has asked for a pause")};
  if (status == 400 || status == 413 || status == 422)
    return {NextStep::kSkip, answered("it refused a message")};
  return {NextStep::kRetry, answered("it failed")};
}

void NoteOutcome(const Verdict& verdict, absl::Duration wait, const QueuedMessage& message,
                 StoredWebhook& webhook) {
  const bool arrived = verdict.step == NextStep::kGoOn;
  webhook.clear_lease_until();
  webhook.set_hold_until(
      SecondAfter(IsDiscord(webhook) ? std::max(wait, kBetweenDiscordMessages) : wait));
  webhook.set_failure(verdict.failure);
  webhook.set_failed_at(arrived ? 0 : NowInSeconds());
  webhook.set_failures(arrived ? 0 : webhook.failures() + 1);
  webhook.clear_retry_at();
  if (arrived) {
    webhook.set_delivered_at(NowInSeconds());
    webhook.set_paused(false);
  }
  if (verdict.step == NextStep::kPause) webhook.set_paused(true);
  if (verdict.step == NextStep::kRetry && wait == absl::ZeroDuration()) {
    const int doublings = std::min(webhook.failures() - 1, 16);
    webhook.set_retry_at(SecondAfter(std::min(kFirstRetry * (1 << doublings), kLongestRetry)));
  }
  const bool is_first = !webhook.queue().empty() && webhook.queue(0).id() == message.id();
  if (is_first && verdict.step == NextStep::kSkip) webhook.set_skipped(webhook.skipped() + 1);
  if (!is_first && arrived) webhook.clear_skipped();  // It was a test.
  if (is_first && (arrived || verdict.step == NextStep::kSkip))
    webhook.mutable_queue()->DeleteSubrange(0, 1);
}

// When the receiver is next free of other servers' calls, and willing.
int64_t FreeAt(const StoredWebhook& webhook) {
  return std::max(webhook.lease_until(), webhook.hold_until());
}

}  // namespace

bool Delivery::MaySend(const StoredWebhook& webhook) {
  return !webhook.queue().empty() && !webhook.paused() &&
         NowInSeconds() >= std::max(FreeAt(webhook), webhook.retry_at());
}

std::vector<QueuedMessage> Delivery::MessagesOf(v1::Notification notification,
                                                const StoredWebhook& webhook,
                                                const Notifications& stored) const {
  constexpr size_t kIdBytes = 12;
  if (notification.notices().empty()) return {};
  if (!public_url_.empty())
    notification.set_url(public_url_ + "/" + PercentEncoded(notification.campaign()));
  std::vector<QueuedMessage> messages;
  for (std::string& body : IsDiscord(webhook) ? DiscordBodies(notification, stored)
                                              : std::vector{JsonBody(notification)}) {
    messages.emplace_back().set_id("msg_" + absl::BytesToHexString(RandomBytes(kIdBytes)));
    messages.back().set_body(std::move(body));
  }
  return messages;
}

absl::Status Delivery::QueueNews(const std::string& campaign, int number) const {
  ASSIGN_OR_RETURN(const Session spectator, ledger_.OpenAsSpectator(campaign));
  return UpdateNotifications(store_, campaign, [&](Notifications& stored) -> absl::Status {
    ASSIGN_OR_RETURN(StoredWebhook* const webhook, FindWebhook(stored, number));
    if (webhook->paused() || !webhook->queue().empty()) return absl::OkStatus();
    // Another server may have read further than this one has loaded.
    ASSIGN_OR_RETURN(const v1::GetHeadResponse loaded, spectator.GetHead({}));
    if (webhook->cursor().entry() > loaded.head().number()) return absl::OkStatus();
    ASSIGN_OR_RETURN(v1::Notification news,
                     GatherNews(spectator, ledger_.Now(), *webhook->mutable_cursor()));
    for (QueuedMessage& message : MessagesOf(std::move(news), *webhook, stored)) {
      *webhook->add_queue() = std::move(message);
    }
    return absl::OkStatus();
  });
}

absl::Status Delivery::SendNext(const std::string& campaign, int number) const {
  bool leased = false;
  const auto lease = [&](StoredWebhook& webhook) {
    leased = MaySend(webhook);
    if (leased) webhook.set_lease_until(SecondAfter(kLease));
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const StoredWebhook webhook, UpdateWebhook(store_, campaign, number, lease));
  return leased ? Send(campaign, webhook, webhook.queue(0)).status() : absl::OkStatus();
}

absl::StatusOr<StoredWebhook> Delivery::LeaseForTest(const std::string& campaign,
                                                     int number) const {
  const auto lease = [](StoredWebhook& webhook) -> absl::Status {
    if (const int64_t seconds = FreeAt(webhook) - NowInSeconds(); seconds > 0) {
      return Refusal(absl::StatusCode::kResourceExhausted, "WEBHOOK_BUSY",
                     "the webhook may not be called again so soon")
          .Try("again in ", Count(seconds, "second"));
    }
    webhook.set_lease_until(SecondAfter(kLease));
    return absl::OkStatus();
  };
  // Long enough for the usual gap between two messages.
  for (const absl::Time give_up = absl::Now() + 2 * kBetweenDiscordMessages;;
       absl::SleepFor(absl::Milliseconds(100))) {
    absl::StatusOr<StoredWebhook> leased = UpdateWebhook(store_, campaign, number, lease);
    if (!absl::IsResourceExhausted(leased.status()) || absl::Now() > give_up) return leased;
  }
}

absl::StatusOr<StoredWebhook> Delivery::SendTest(const std::string& campaign, int number) const {
  ASSIGN_OR_RETURN(const Session spectator, ledger_.OpenAsSpectator(campaign));
  ASSIGN_OR_RETURN(v1::Notification test, TestNotification(spectator));
  ASSIGN_OR_RETURN(const StoredWebhook leased, LeaseForTest(campaign, number));
  if (!leased.has_cursor()) {
    ASSIGN_OR_RETURN(const NewsCursor cursor, CursorAtHead(spectator, ledger_.Now()));
    const auto start_here = [&](StoredWebhook& webhook) {
      *webhook.mutable_cursor() = cursor;
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(UpdateWebhook(store_, campaign, number, start_here).status());
  }
  ASSIGN_OR_RETURN(StoredWebhook tested,
                   Send(campaign, leased, MessagesOf(std::move(test), leased, {}).front()));
  if (tested.failure().empty()) return tested;
  return Refuse("WEBHOOK_FAILED", "the test did not arrive: ", tested.failure())
      .Try(tested.paused()
               ? "checking the webhook where it was made, or removing it and adding a new one"
               : "again in a while");
}

absl::StatusOr<StoredWebhook> Delivery::Send(const std::string& campaign,
                                             const StoredWebhook& leased,
                                             const QueuedMessage& message) const {
  // The owner may have stopped allowing it since it was added.
  absl::StatusOr<WebhookTarget> target = policy_.Check(leased.url());
  PostOutcome outcome{.failure = std::string(target.status().message())};
  if (target.ok() && IsDiscord(leased)) {
    target->url = ConfirmingUrl(target->url);
    outcome = PostJson(*target, message.body(), {});
  } else if (target.ok()) {
    outcome = PostJson(*target, message.body(),
                       SignatureHeaders(message, leased.signing_key(), absl::Now()));
  }
  const Verdict verdict = VerdictOn(outcome);
  if (verdict.step != NextStep::kGoOn) {
    LogEvent(Level::kWarning, "webhook_failed",
             {{"campaign", campaign}, {"webhook", leased.number()}, {"message", verdict.failure}});
  }
  return UpdateWebhook(store_, campaign, leased.number(), [&](StoredWebhook& webhook) {
    NoteOutcome(verdict, outcome.wait, message, webhook);
    return absl::OkStatus();
  });
}

}  // namespace muster::server

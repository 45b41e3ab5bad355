#include "server/notifications/notifier.h"

#include "base/status.h"
#include "muster/refusal.h"
#include "server/calls/status.h"
#include "server/telemetry/logging.h"

namespace muster::server {
namespace {

// A burst of entries is told of once it has been quiet for a moment, or has gone on for long.
constexpr std::chrono::seconds kQuiet{3};
constexpr std::chrono::seconds kLongestBurst{30};
constexpr std::chrono::seconds kRestAfterFailure{30};

}  // namespace

void Notifier::Followed::NoteHead(int64_t now_at, Clock::time_point now) {
  if (std::exchange(head, now_at) == now_at) return;
  if (now - last_entry > kQuiet || now - burst_began > kLongestBurst + kQuiet) burst_began = now;
  last_entry = now;
}

bool Notifier::Followed::BurstIsOver(Clock::time_point now) const {
  return now - last_entry >= kQuiet || now - burst_began >= kLongestBurst;
}

absl::Status Notifier::ReadChanges() {
  ASSIGN_OR_RETURN(const auto revisions, store_.ListNotifications());
  std::erase_if(followed_, [&](const auto& one) { return !revisions.contains(one.first); });
  for (const auto& [campaign, revision] : revisions) {
    Followed& followed = followed_[campaign];
    if (followed.revision == revision) continue;
    absl::StatusOr<Notifications> stored = LoadNotifications(store_, campaign);
    if (absl::IsUnavailable(stored.status())) return stored.status();
    // One that is damaged must not silence the others. Its referee meets the failure.
    followed.stored = std::move(stored).value_or(Notifications());
    followed.revision = revision;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::map<std::string, int64_t>> Notifier::ReadHeads() {
  std::vector<std::string> campaigns;
  for (const auto& [campaign, followed] : followed_) {
    if (!followed.stored.webhooks().empty()) campaigns.push_back(campaign);
  }
  std::map<std::string, int64_t> heads;
  if (store_.IsShared() && !campaigns.empty()) {
    ASSIGN_OR_RETURN(const auto tips, store_.ReadTips(campaigns));
    for (const auto& [campaign, tip] : tips) heads[campaign] = tip.number;
    return heads;
  }
  for (const std::string& campaign : campaigns)
    heads[campaign] = store_.ReadHead(campaign).value_or(0);
  return heads;
}

absl::Status Notifier::Poll() {
  return CatchExceptions([this]() -> absl::Status {
    RETURN_IF_ERROR(ReadChanges());
    ASSIGN_OR_RETURN(const auto heads, ReadHeads());
    const Clock::time_point now = Clock::now();
    for (const auto& [campaign, head] : heads) {
      Followed& followed = followed_[campaign];
      followed.NoteHead(head, now);
      for (const StoredWebhook& webhook : followed.stored.webhooks()) {
        const int64_t remind_at = webhook.cursor().remind_at();
        const bool has_news = head > webhook.cursor().entry() ||
                              (remind_at != 0 && remind_at <= absl::ToUnixSeconds(ledger_.Now()));
        const bool gather =
            has_news && followed.BurstIsOver(now) && !webhook.paused() && webhook.queue().empty();
        if (gather || Delivery::MaySend(webhook)) Start({campaign, webhook.number()}, gather);
      }
    }
    return absl::OkStatus();
  });
}

void Notifier::Start(const WebhookId& id, bool gather) {
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(busy_until_, [now = Clock::now()](const auto& one) { return one.second <= now; });
    if (!busy_until_.try_emplace(id, Clock::time_point::max()).second) return;
  }
  workers_.Post({id.first, absl::StrCat(id.second)}, [this, id, gather] {
    const absl::Status done = CatchExceptions([&]() -> absl::Status {
      if (gather && !stopping_) RETURN_IF_ERROR(delivery_.QueueNews(id.first, id.second));
      return stopping_ ? absl::OkStatus() : delivery_.SendNext(id.first, id.second);
    });
    // A webhook or its campaign may have been removed meanwhile.
    const bool failed = !done.ok() && !absl::IsNotFound(done);
    if (failed) {
      LogEvent(Level::kWarning, "news_delayed",
               {{"campaign", id.first}, {"reason", DetailOf(done).reason()}});
    }
    const std::lock_guard lock(mutex_);
    busy_until_[id] = Clock::now() + (failed ? kRestAfterFailure : std::chrono::seconds(0));
  });
}

}  // namespace muster::server

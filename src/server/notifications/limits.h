// How much is sent to a webhook, and how soon. docs/limits.md has these in its table.
#pragma once

#include <cstddef>

namespace muster::limits {

inline constexpr int kWebhooks = 5;  // In one campaign.
inline constexpr size_t kWebhookUrlBytes = 2'000;
inline constexpr int kWebhookSeconds = 10;  // For the receiver to answer.

// In one notification. Further news and reminders go in the next, but earlier bulletins are not
// sent.
inline constexpr int kNewsNotices = 40;
inline constexpr int kReminderNotices = 100;
inline constexpr int kBulletinNotices = 2;
inline constexpr int kBulletinMessages = 10;
inline constexpr size_t kNoticeBytes = 1'000;

}  // namespace muster::limits

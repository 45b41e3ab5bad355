// How large things may be. Each limit is well above real use, and past it a request is refused.
// docs/limits.md has them as a table.
#pragma once

#include <cstddef>
#include <cstdint>

namespace muster::limits {

inline constexpr size_t kNameBytes = 200;
inline constexpr size_t kNoteBytes = 20'000;
inline constexpr size_t kRequestIdBytes = 128;
inline constexpr size_t kSettingsBytes = size_t{1} << 20;

inline constexpr int kSeats = 500;
inline constexpr int kSeatsWithArmies = 64;  // In every rule system but a club's own.
// The rows of a command's group, or of any list that is given as `key=value`.
inline constexpr int kRows = 500;
// The items of a list in a settings file: enough for every hex of the largest map.
inline constexpr int kListItems = 10'000;
// Any number of points that a person types, and any total that a referee's posting leads to.
inline constexpr int64_t kPoints = 1'000'000'000;

inline constexpr int kBatchCommands = 1'000;
inline constexpr int kEdits = 200;  // In one amendment, besides the entries that it drops.
inline constexpr int kRowChoices = 10'000;
inline constexpr size_t kDraftBytes = size_t{256} << 10;
inline constexpr int kFilesPerRequest = 16;
inline constexpr size_t kFileBytes = size_t{16} << 20;
// All the files of one campaign, which must fit in an archive.
inline constexpr int64_t kCampaignFileBytes = int64_t{1} << 30;
inline constexpr size_t kArchiveBytes = size_t{2} << 30;

// Quotas. A referee has only the campaign's. musterd can be given another for the log, which
// changes the members' in proportion.
inline constexpr size_t kLogBytes = size_t{128} << 20;
// About what a log keeps in memory for an entry, beside its bytes. It counts against the quotas.
inline constexpr size_t kEntryAllowanceBytes = 200;
inline constexpr size_t kPlayerLogBytes = size_t{16} << 20;
inline constexpr size_t kSpectatorLogBytes = size_t{2} << 20;
inline constexpr int64_t kPlayerFileBytes = int64_t{256} << 20;
inline constexpr int64_t kSpectatorFileBytes = int64_t{32} << 20;
inline constexpr int kMembers = 2'000;
inline constexpr int kWaitingMembers = 300;  // Who have asked for a seat, and had no answer.
// What members may make from one campaign, and how much each of those may then grow.
inline constexpr int kForks = 20;
inline constexpr int64_t kForkedFileBytes = int64_t{2} << 30;
inline constexpr int kScenarios = 500;
inline constexpr size_t kDerivedLogBytes = size_t{16} << 20;
inline constexpr int64_t kDerivedFileBytes = int64_t{128} << 20;

// The server's memory, unless musterd is given another budget, which changes the rest in
// proportion.
inline constexpr size_t kMemoryBytes = size_t{1} << 30;
inline constexpr size_t kWriteBytes = size_t{16} << 20;
inline constexpr size_t kLoadedBytes = size_t{384} << 20;

inline constexpr int kDefaultPageSize = 200;
inline constexpr int kPageSize = 1'000;
// A page ends early once it holds this much, since gRPC clients refuse a message over 4 MiB.
inline constexpr size_t kPageBytes = size_t{1} << 20;
// In a reply that has no pages: a campaign's open disputes, and a dispute's comments.
inline constexpr int kRemarksShown = 50;
// A view with more things than this lists only one seat's.
inline constexpr int kThingsShown = 1'000;

}  // namespace muster::limits

#include "server/clock_file.h"

#include <atomic>
#include <memory>
#include <string>

#include "base/status.h"
#include "io/files.h"
#include "muster/refusal.h"

namespace muster::server {
namespace {

absl::StatusOr<int64_t> NanosecondsIn(const std::filesystem::path& file) {
  constexpr size_t kLongest = 100;
  ASSIGN_OR_RETURN(const std::string text, ReadFile(file, kLongest));
  absl::Time time;
  if (absl::ParseTime(absl::RFC3339_full, text, &time, nullptr) &&
      absl::FromUnixNanos(absl::ToUnixNanos(time)) == time && time >= absl::UnixEpoch()) {
    return absl::ToUnixNanos(time);
  }
  return Invalid("BAD_TIME", file.string(), " does not hold a time between the years 1970 and 2262")
      .Try("one like 2030-01-31T18:00:00Z");
}

}  // namespace

absl::StatusOr<std::function<absl::Time()>> ClockFromFile(const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const int64_t first, NanosecondsIn(file));
  return [file, latest = std::make_shared<std::atomic<int64_t>>(first)] {
    if (const absl::StatusOr<int64_t> now = NanosecondsIn(file); now.ok()) *latest = *now;
    return absl::FromUnixNanos(*latest);
  };
}

}  // namespace muster::server

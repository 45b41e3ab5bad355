// docs/limits.md states every limit, and states it rightly.
#include <gtest/gtest.h>

#include <map>
#include <regex>
#include <string>

#include "absl/strings/str_replace.h"
#include "support/scratch_folder.h"

namespace muster {
namespace {

using LimitValues = std::map<std::string, int64_t>;

int64_t Figure(const std::string& digits) {
  return std::stoll(absl::StrReplaceAll(digits, {{",", ""}, {"'", ""}}));
}

// A constant is a number, which may be shifted, or multiplied by an earlier constant.
LimitValues InHeader(const std::string& header) {
  static const std::regex constant(
      R"(constexpr \w+ (k\w+) = (?:\w+\{)?([\d']+)\}?(?: << (\d+)| \* (k\w+))?;|constexpr)");
  LimitValues values;
  for (std::sregex_iterator at(header.begin(), header.end(), constant), end; at != end; ++at) {
    const std::smatch& match = *at;
    EXPECT_TRUE(match[1].matched) << "cannot read" << match.suffix().str().substr(0, 60);
    if (!match[1].matched) continue;
    const int64_t factor = match[4].matched ? values.at(match[4]) : 1;
    values[match[1]] = Figure(match[2]) * factor << (match[3].matched ? Figure(match[3]) : 0);
  }
  return values;
}

LimitValues OnPage(const std::string& page) {
  static const std::regex row(R"(\| ([\d,]+)(?: ([KM])iB)?[^|]* \| `(k\w+)` \|)");
  LimitValues values;
  for (std::sregex_iterator at(page.begin(), page.end(), row), end; at != end; ++at) {
    const std::smatch& match = *at;
    values[match[3]] = Figure(match[1]) << (match[2] == "M" ? 20 : match[2] == "K" ? 10 : 0);
  }
  return values;
}

TEST(LimitsPage, AgreesWithTheHeader) {
  const LimitValues stated = OnPage(ContentOf(MUSTER_SOURCE_DIR "/docs/limits.md"));
  EXPECT_FALSE(stated.empty());
  EXPECT_EQ(stated, InHeader(ContentOf(MUSTER_SOURCE_DIR "/include/muster/limits.h") +
                             ContentOf(MUSTER_SOURCE_DIR "/src/rules/club/limits.h") +
                             ContentOf(MUSTER_SOURCE_DIR "/src/rules/lua/limits.h") +
                             ContentOf(MUSTER_SOURCE_DIR "/src/server/notifications/limits.h") +
                             ContentOf(MUSTER_SOURCE_DIR "/src/server/limits/request_limits.h") +
                             ContentOf(MUSTER_SOURCE_DIR "/src/server/limits/traffic_limits.h")));
}

}  // namespace
}  // namespace muster

#include "server/gateway/link_cookie.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace muster::server::gateway {
namespace {

constexpr absl::string_view kCookieStart = "muster-links=";
// nginx has 4 KiB for all of a reply's headers.
constexpr size_t kMostCookieBytes = 3'000;
constexpr int kCookieSeconds = 400 * 24 * 60 * 60;  // The most that Chrome allows.

bool SuitsACookie(char letter) {
  return absl::ascii_isgraph(letter) && !absl::StrContains(R"(",;\)", letter);
}

}  // namespace

bool IsLinkCookiePath(const std::string& path) {
  absl::string_view port = path;
  return absl::ConsumePrefix(&port, "/browser/links/") && !port.empty() &&
         std::ranges::all_of(port, absl::ascii_isdigit);
}

HttpResponse AnswerLinkCookie(const HttpRequest& request) {
  if (request.method != "POST") {
    HttpResponse reply{.headers = {{"content-type", "text/plain"}}};
    for (absl::string_view cookie : absl::StrSplit(request.Header("cookie"), "; ")) {
      if (absl::ConsumePrefix(&cookie, kCookieStart)) reply.body = std::string(cookie);
    }
    return reply;
  }
  // A page of another site cannot send this type without asking first, which is refused.
  if (request.Header("content-type") != "application/x-muster-links" ||
      request.body.size() > kMostCookieBytes || !std::ranges::all_of(request.body, SuitsACookie)) {
    return TextError(400, "That is not a list of links.");
  }
  const bool secure = absl::StartsWith(request.Header("origin"), "https://");
  const std::string terms = absl::StrCat("; Max-Age=", request.body.empty() ? 0 : kCookieSeconds,
                                         "; SameSite=Strict", secure ? "; Secure" : "");
  const std::string port = request.path.substr(request.path.rfind('/') + 1);
  return {.cookies = {absl::StrCat(kCookieStart, request.body, "; Path=", request.path, terms),
                      absl::StrCat("muster-has-links-", port, "=1; Path=/", terms)}};
}

}  // namespace muster::server::gateway

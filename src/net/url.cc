#include "net/url.h"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace muster {
namespace {

using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

// Empty if the URL has no such part.
std::string UrlPart(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, flags) != CURLUE_OK) return "";
  return CurlText(text, curl_free).get();
}

}  // namespace

// Not Boost.URL: version 1.81 refuses a host name that starts as an IPv4 address does.
std::optional<Url> ParseUrl(absl::string_view text) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  constexpr unsigned kFlags = CURLU_NON_SUPPORT_SCHEME | CURLU_DISALLOW_USER | CURLU_PATH_AS_IS;
  if (absl::StrContains(text, '\0') ||
      curl_url_set(parsed.get(), CURLUPART_URL, std::string(text).c_str(), kFlags) != CURLUE_OK) {
    return std::nullopt;
  }
  Url url{.scheme = absl::AsciiStrToLower(UrlPart(parsed.get(), CURLUPART_SCHEME)),
          .host = UrlPart(parsed.get(), CURLUPART_HOST),
          .path = UrlPart(parsed.get(), CURLUPART_PATH, CURLU_URLDECODE),
          .query = UrlPart(parsed.get(), CURLUPART_QUERY),
          .fragment = UrlPart(parsed.get(), CURLUPART_FRAGMENT)};
  if (url.host.empty() || url.path.empty()) return std::nullopt;
  if (const std::string zone = UrlPart(parsed.get(), CURLUPART_ZONEID); !zone.empty()) {
    url.host.insert(url.host.size() - 1, "%" + zone);
  }
  if (const std::string port = UrlPart(parsed.get(), CURLUPART_PORT); !port.empty()) {
    url.port = std::stoi(port);
  }
  return url;
}

std::string Url::Origin() const {
  const bool usual = !port.has_value() || *port == (scheme == "https" ? 443 : 80);
  return absl::StrCat(scheme, "://", absl::AsciiStrToLower(host),
                      usual ? "" : absl::StrCat(":", *port));
}

std::optional<Url> ParseOrigin(absl::string_view text) {
  std::optional<Url> url = ParseUrl(text);
  const bool bare =
      url && url->IsWeb() && url->path == "/" && url->query.empty() && url->fragment.empty();
  return bare ? url : std::nullopt;
}

std::string PercentEncoded(absl::string_view text) {
  if (text.empty()) return "";  // To libcurl a length of 0 means that it should count.
  return CurlText(curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free)
      .get();
}

std::string PercentDecoded(absl::string_view text) {
  if (text.empty()) return "";
  int size = 0;
  const CurlText decoded(
      curl_easy_unescape(nullptr, text.data(), static_cast<int>(text.size()), &size), curl_free);
  return {decoded.get(), static_cast<size_t>(size)};
}

bool IsLoopbackHost(const std::string& host) {
  in_addr address{};
  return host == "localhost" || host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 &&
          ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET);
}

}  // namespace muster

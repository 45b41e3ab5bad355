#include "cli/net/login_link.h"

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/grammar/alnum_chars.hpp>
#include <boost/url/grammar/lut_chars.hpp>
#include <boost/url/grammar/vchars.hpp>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "net/url.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

namespace urls = boost::urls;

// With TLS, a scheme's name gains an s.
struct Scheme {
  const char* name;
  int usual_port;
  int usual_tls_port;
};
constexpr Scheme kGrpcScheme = {"muster", 7460, 7460};
constexpr Scheme kWebScheme = {"http", 80, 443};

constexpr auto kIdChars = urls::grammar::lut_chars(urls::grammar::alnum_chars) + "-";
constexpr auto kVisibleChars = urls::grammar::lut_chars(urls::grammar::vchars) - "%";
constexpr auto kHostChars = kIdChars + "._";

// Empty if the query has none, and nothing if it has one that was cut short. Chat programs add
// parameters of their own, which are passed over.
std::optional<std::string> PinIn(absl::string_view query) {
  constexpr size_t kHashBytes = 32;
  for (absl::string_view parameter : absl::StrSplit(query, '&')) {
    if (!absl::ConsumePrefix(&parameter, "pin=")) continue;
    std::string hash;
    if (!absl::WebSafeBase64Unescape(parameter, &hash) || hash.size() != kHashBytes)
      return std::nullopt;
    return absl::WebSafeBase64Escape(hash);
  }
  return "";
}

std::optional<LoginLink> ReadLink(absl::string_view text, const Scheme& scheme) {
  // People type a campaign's name with its spaces and accents. Escape those, but not the escapes.
  const std::string escaped =
      absl::StrReplaceAll(urls::encode(std::string(text), kVisibleChars), {{"%25", "%"}});
  const std::optional<Url> url = ParseUrl(escaped);
  if (!url) return std::nullopt;
  const bool tls = url->scheme == absl::StrCat(scheme.name, "s");
  const bool is_host = url->host.starts_with('[') || std::ranges::all_of(url->host, kHostChars);
  const int port = url->port.value_or(tls ? scheme.usual_tls_port : scheme.usual_port);
  if ((!tls && url->scheme != scheme.name) || !is_host || port == 0) return std::nullopt;
  const std::optional<std::string> pin = PinIn(url->query);
  if (!pin || (!tls && !pin->empty())) return std::nullopt;
  return LoginLink{{.address = absl::StrCat(absl::AsciiStrToLower(url->host), ":", port),
                    .tls = tls,
                    .pin = *pin},
                   ValidUtf8(absl::StripPrefix(url->path, "/")),
                   url->fragment};
}

absl::StatusOr<LoginLink> ParseLinkWith(const Scheme& scheme, absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const std::optional<LoginLink> link = ReadLink(text, scheme);
  if (link && IsToken(text.substr(text.find('#') + 1)) && !link->token.empty()) return *link;
  return BadUsage("that is not a link like muster://HOST:PORT/CAMPAIGN#TOKEN",
                  "muster login 'LINK', with the whole link in quotes");
}

std::string FormatLink(const std::string& origin, const LoginLink& link) {
  const std::string& pin = link.server.pin;
  return absl::StrCat(origin, "/", PercentEncoded(link.campaign), pin.empty() ? "" : "?pin=", pin,
                      "#", link.token);
}

}  // namespace

bool ServerAddress::IsLoopback() const {
  return IsLoopbackHost(address.substr(0, address.rfind(':')));
}

ServerAddress ServerAddress::WithPort(int port) const {
  ServerAddress other = *this;
  other.address = absl::StrCat(address.substr(0, address.rfind(':')), ":", port);
  return other;
}

std::string ServerAddress::WebOrigin() const {
  return absl::StrCat(tls ? "https://" : "http://",
                      absl::StripSuffix(address, tls ? ":443" : ":80"));
}

std::string LoginLink::ToString() const {
  return FormatLink((server.tls ? "musters://" : "muster://") + server.address, *this);
}

std::string LoginLink::ToWebString() const { return FormatLink(server.WebOrigin(), *this); }

bool IsToken(absl::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isgraph);
}

absl::StatusOr<ServerAddress> ParseServer(absl::string_view text) {
  const std::optional<LoginLink> link =
      ReadLink(absl::StrCat(absl::StrContains(text, "://") ? "" : "muster://", text), kGrpcScheme);
  if (link && link->campaign.empty() && !absl::StrContains(text, '#') &&
      absl::StrContains(text, '?') == !link->server.pin.empty()) {
    return link->server;
  }
  return BadUsage("the server's address is not HOST:PORT", "--server 127.0.0.1:7460");
}

absl::StatusOr<ServerAddress> ParseWebServer(absl::string_view text) {
  if (const std::optional<LoginLink> link = ReadLink(text, kWebScheme)) return link->server;
  return ClientError(absl::StrCat("the server's public address, ", text, ", is not a web address"));
}

bool IsWebLink(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  return absl::StartsWithIgnoreCase(text, "http://") ||
         absl::StartsWithIgnoreCase(text, "https://");
}

absl::StatusOr<LoginLink> ParseLink(absl::string_view text) {
  return ParseLinkWith(kGrpcScheme, text);
}

absl::StatusOr<LoginLink> ParseWebLink(absl::string_view text) {
  return ParseLinkWith(kWebScheme, text);
}

}  // namespace muster::cli

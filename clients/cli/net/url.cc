#include "cli/net/url.h"

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/grammar/alnum_chars.hpp>
#include <boost/url/grammar/lut_chars.hpp>
#include <boost/url/grammar/vchars.hpp>
#include <boost/url/parse.hpp>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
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

std::optional<LoginLink> ParseUrl(absl::string_view text, const Scheme& scheme) {
  constexpr int kLastPort = 65535;
  // People type a campaign's name with its spaces and accents. Escape those, but not the escapes.
  const std::string escaped =
      absl::StrReplaceAll(urls::encode(std::string(text), kVisibleChars), {{"%25", "%"}});
  const auto url = urls::parse_uri(escaped);
  if (!url || url->has_userinfo()) return std::nullopt;
  const std::string name = absl::AsciiStrToLower(std::string(url->scheme()));
  const bool tls = name == absl::StrCat(scheme.name, "s");
  const std::string host = absl::AsciiStrToLower(std::string(url->encoded_host()));
  const bool is_host = url->host_type() == urls::host_type::ipv6 ||
                       (!host.empty() && std::ranges::all_of(host, kHostChars));
  int port = tls ? scheme.usual_tls_port : scheme.usual_port;
  if (url->has_port() && !absl::SimpleAtoi(std::string(url->port()), &port)) return std::nullopt;
  if ((!tls && name != scheme.name) || !is_host || port < 1 || port > kLastPort) {
    return std::nullopt;
  }
  return LoginLink{{absl::StrCat(host, ":", port), tls},
                   ValidUtf8(absl::StripPrefix(url->path(), "/")),
                   std::string(url->encoded_fragment())};
}

absl::StatusOr<LoginLink> ParseLinkWith(const Scheme& scheme, absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const std::optional<LoginLink> link = ParseUrl(text, scheme);
  if (link && IsToken(text.substr(text.find('#') + 1)) && !link->token.empty()) return *link;
  return BadUsage("that is not a link like muster://HOST:PORT/CAMPAIGN#TOKEN",
                  "muster login 'LINK', with the whole link in quotes");
}

std::string FormatLink(const Scheme& scheme, const LoginLink& link) {
  return absl::StrCat(scheme.name, link.server.tls ? "s" : "", "://", link.server.address, "/",
                      urls::encode(link.campaign, kIdChars), "#", link.token);
}

}  // namespace

bool ServerAddress::IsLoopback() const {
  return absl::StartsWith(address, "127.") || absl::StartsWith(address, "localhost:") ||
         absl::StartsWith(address, "[::1]:");
}

ServerAddress ServerAddress::WithPort(int port) const {
  return {absl::StrCat(address.substr(0, address.rfind(':')), ":", port), tls, ca_file};
}

std::string LoginLink::ToString() const { return FormatLink(kGrpcScheme, *this); }

std::string LoginLink::ToWebString(int web_port) const {
  return FormatLink(kWebScheme, {server.WithPort(web_port), campaign, token});
}

bool IsToken(absl::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isgraph);
}

absl::StatusOr<ServerAddress> ParseServer(absl::string_view text) {
  const std::optional<LoginLink> link =
      ParseUrl(absl::StrCat(absl::StrContains(text, "://") ? "" : "muster://", text), kGrpcScheme);
  if (link && link->campaign.empty() && text.find_first_of("?#") == absl::string_view::npos) {
    return link->server;
  }
  return BadUsage("the server's address is not HOST:PORT", "--server 127.0.0.1:7460");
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

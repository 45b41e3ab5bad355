#include "cli/net/url.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

constexpr char kPlainScheme[] = "muster://";
constexpr char kTlsScheme[] = "musters://";
constexpr int kUsualPort = 7460;
constexpr int kLastPort = 65535;

using Halves = std::pair<absl::string_view, absl::string_view>;

bool IsHost(absl::string_view host) {
  const bool ipv6 = absl::ConsumePrefix(&host, "[");
  if (ipv6 && !absl::ConsumeSuffix(&host, "]")) return false;
  return !host.empty() && std::ranges::all_of(host, [&](char letter) {
    return absl::ascii_isalnum(letter) || absl::StrContains(ipv6 ? ":." : "-._", letter);
  });
}

std::string PercentEncoded(absl::string_view text) {
  std::string encoded;
  for (const unsigned char byte : text) {
    const bool plain = absl::ascii_isalnum(byte) || byte == '-';
    absl::StrAppend(&encoded,
                    plain ? absl::StrFormat("%c", byte) : absl::StrFormat("%%%02X", byte));
  }
  return encoded;
}

std::string PercentDecoded(absl::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const bool escape = text.size() >= 3 && text[0] == '%' && absl::ascii_isxdigit(text[1]) &&
                        absl::ascii_isxdigit(text[2]);
    decoded += escape ? absl::HexStringToBytes(text.substr(1, 2)) : std::string(1, text[0]);
    text.remove_prefix(escape ? 3 : 1);
  }
  return MadeUtf8(decoded);
}

}  // namespace

bool Server::IsLoopback() const {
  return absl::StartsWith(address, "127.") || absl::StartsWith(address, "localhost:") ||
         absl::StartsWith(address, "[::1]:");
}

std::string Link::ToString() const {
  return absl::StrCat(server.tls ? kTlsScheme : kPlainScheme, server.address, "/",
                      PercentEncoded(campaign), "#", token);
}

bool IsToken(absl::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isgraph);
}

absl::StatusOr<Server> ParseServer(absl::string_view text) {
  Server server;
  server.tls = absl::ConsumePrefix(&text, kTlsScheme);
  if (!server.tls) absl::ConsumePrefix(&text, kPlainScheme);
  absl::string_view host = absl::StripSuffix(text, "/");
  int port = kUsualPort;
  if (const size_t colon = host.rfind(':'); colon != host.npos && host.back() != ']') {
    if (!absl::SimpleAtoi(host.substr(colon + 1), &port)) port = 0;
    host = host.substr(0, colon);
  }
  if (!IsHost(host) || port < 1 || port > kLastPort) {
    return BadUsage("the server's address is not HOST:PORT", "--server 127.0.0.1:7460");
  }
  server.address = absl::StrCat(absl::AsciiStrToLower(host), ":", port);
  return server;
}

absl::StatusOr<Link> ParseLink(absl::string_view text) {
  absl::Status malformed = BadUsage("that is not a link like muster://HOST:PORT/CAMPAIGN#TOKEN",
                                    "muster login 'LINK', with the whole link in quotes");
  text = absl::StripAsciiWhitespace(text);
  const bool tls = absl::ConsumePrefix(&text, kTlsScheme);
  if (!tls && !absl::ConsumePrefix(&text, kPlainScheme)) return malformed;
  const auto [place, token] = Halves(absl::StrSplit(text, absl::MaxSplits('#', 1)));
  const auto [address, campaign] = Halves(absl::StrSplit(place, absl::MaxSplits('/', 1)));
  absl::StatusOr<Server> server = ParseServer(address);
  if (!server.ok() || !IsToken(token)) return malformed;
  server->tls = tls;
  return Link{*server, PercentDecoded(campaign), std::string(token)};
}

}  // namespace muster::cli

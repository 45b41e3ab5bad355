#include "server/gateway/aliases.h"

#include <boost/url/parse_query.hpp>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "json/json.h"
#include "muster/public_token.h"
#include "muster/v1/notification_service.pb.h"
#include "net/url.h"
#include "text/unicode.h"

namespace muster::server::gateway {
namespace {

struct PublicFile {
  const char* name;
  const char* method;
  const char* table = nullptr;
};

constexpr PublicFile kPublicFiles[] = {
    {"standings.json", "/muster.v1.PlayService/GetView", "standings"},
    {"view.json", "/muster.v1.PlayService/GetView"},
    {"chronicle.json", "/muster.v1.LedgerService/ListEntries"},
    {"bulletin.json", "/muster.v1.BulletinService/GetBulletin"},
};

// The public page holds no token and gives no command, so a frame around it can steal nothing.
void AllowFraming(HttpResponse& reply) {
  reply.headers.erase("x-frame-options");
  absl::StrReplaceAll({{"; frame-ancestors 'none'", ""}},
                      &reply.headers["content-security-policy"]);
  reply.headers["cross-origin-resource-policy"] = "cross-origin";
}

void AllowAnyOrigin(HttpResponse& reply) {
  reply.headers["access-control-allow-origin"] = "*";
  reply.headers["cross-origin-resource-policy"] = "cross-origin";
}

void UnwrapCalendar(HttpResponse& reply) {
  v1::GetCalendarResponse response;
  if (reply.status != 200 || !response.ParseFromString(reply.body)) return;
  reply.headers["content-type"] = "text/calendar; charset=utf-8";
  reply.body = response.calendar();
}

// Each of the query's parameters is a field of the request.
std::optional<Alias> PublicData(const PublicFile& file, const std::string& campaign,
                                const HttpRequest& request) {
  const auto parameters = boost::urls::parse_query(request.query);
  if (!parameters.has_value()) return std::nullopt;
  JsonObject fields;
  if (file.table != nullptr) fields["table"] = file.table;
  for (const auto& parameter : *parameters) {
    // Script libraries add `_` to get past a cache.
    if (!parameter.key.empty() && parameter.key != "_")
      fields[parameter.key.decode()] = parameter.value.decode({/*space_as_plus=*/true});
  }
  return Alias{{.method = "POST",
                .path = file.method,
                .headers = {{"content-type", "application/json"},
                            {"accept-encoding", std::string(request.Header("accept-encoding"))},
                            {"authorization", "Bearer " + PublicToken(PercentEncoded(campaign))}},
                .body = JsonText(fields)},
               AllowAnyOrigin};
}

Alias Calendar(const std::string& campaign, absl::string_view key) {
  v1::GetCalendarRequest request;
  request.set_campaign(ValidUtf8(campaign));
  request.set_key(ValidUtf8(key));
  return {{.method = "POST",
           .path = "/muster.v1.NotificationService/GetCalendar",
           .headers = {{"content-type", "application/proto"}},
           .body = request.SerializeAsString()},
          UnwrapCalendar};
}

}  // namespace

std::optional<Alias> AliasOf(const HttpRequest& request) {
  if (request.method != "GET" && request.method != "HEAD") return std::nullopt;
  const std::vector<std::string> parts = absl::StrSplit(request.path, '/', absl::SkipEmpty());
  if (parts.size() == 2 && parts[0] == "public") {
    return Alias{{.method = request.method, .path = "/index.html", .headers = request.headers},
                 AllowFraming};
  }
  if (parts.size() != 3) return std::nullopt;
  const std::string campaign = PercentDecoded(parts[1]);
  if (absl::string_view key = parts[2];
      parts[0] == "calendar" && absl::ConsumeSuffix(&key, ".ics")) {
    return Calendar(campaign, key);
  }
  for (const PublicFile& file : kPublicFiles) {
    if (parts[0] == "public" && parts[2] == file.name) return PublicData(file, campaign, request);
  }
  return std::nullopt;
}

}  // namespace muster::server::gateway

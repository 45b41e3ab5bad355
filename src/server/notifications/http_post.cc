#include "server/notifications/http_post.h"

#include <curl/curl.h>

#include <algorithm>
#include <memory>

#include "absl/strings/numbers.h"
#include "server/notifications/limits.h"

namespace muster::server {
namespace {

using CurlLong = long;  // NOLINT(google-runtime-int): libcurl's type.

struct Dialling {
  bool must_be_public;
  bool refused = false;
  bool opened = false;
};

// libcurl calls this with each address that it is about to dial, so no answer of DNS can get past.
curl_socket_t OpenIfAllowed(void* data, curlsocktype, curl_sockaddr* address) {
  Dialling& dialling = *static_cast<Dialling*>(data);
  if (dialling.must_be_public && !IsPublicAddress(address->addr)) {
    dialling.refused = true;
    return CURL_SOCKET_BAD;
  }
  dialling.opened = true;
  return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

size_t DiscardReply(const char*, size_t, size_t size, void*) { return size; }

std::optional<double> NumberInHeader(CURL* curl, const char* name) {
  curl_header* header = nullptr;
  double number = 0;
  const bool found = curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK &&
                     absl::SimpleAtod(header->value, &number) && number >= 0;
  return found ? std::optional(number) : std::nullopt;
}

absl::Duration WaitAskedFor(CURL* curl) {
  curl_off_t whole_seconds = 0;  // This also reads a date.
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &whole_seconds);
  double seconds = NumberInHeader(curl, "retry-after").value_or(static_cast<double>(whole_seconds));
  // Discord says when the next request would be one too many.
  if (NumberInHeader(curl, "x-ratelimit-remaining") == 0) {
    seconds = std::max(seconds, NumberInHeader(curl, "x-ratelimit-reset-after").value_or(0));
  }
  return std::min(absl::Seconds(seconds), absl::Hours(24));
}

std::string CauseOf(CURLcode code, const Dialling& dialling) {
  if (dialling.refused && !dialling.opened)
    return "its name leads to an address that is not public";
  switch (code) {
    case CURLE_COULDNT_RESOLVE_HOST:
      return "its name could not be looked up";
    case CURLE_COULDNT_CONNECT:
      return "nothing answers at that address";
    case CURLE_OPERATION_TIMEDOUT:
      return "it did not answer in time";
    case CURLE_PEER_FAILED_VERIFICATION:
      return "its certificate is not trusted";
    default:
      return std::string("the call failed: ") + curl_easy_strerror(code);
  }
}

}  // namespace

PostOutcome PostJson(const WebhookTarget& target, const std::string& body,
                     const std::vector<std::string>& headers) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(),
                                                                  curl_easy_cleanup);
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> lines(
      curl_slist_append(nullptr, "Content-Type: application/json"), curl_slist_free_all);
  for (const std::string& header : headers) curl_slist_append(lines.get(), header.c_str());
  Dialling dialling{target.must_be_public};

  CURL* curl = owner.get();
  curl_easy_setopt(curl, CURLOPT_URL, target.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, target.must_be_public ? "https" : "http,https");
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, CurlLong{limits::kWebhookSeconds});
  curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, OpenIfAllowed);
  curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, &dialling);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "Muster");
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines.get());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, DiscardReply);
  const CURLcode code = curl_easy_perform(curl);

  // A status is an answer, even if the body that follows it is cut short.
  CurlLong status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  if (status < 200) return {.failure = CauseOf(code, dialling)};
  return {.status = static_cast<int>(status), .wait = WaitAskedFor(curl)};
}

}  // namespace muster::server

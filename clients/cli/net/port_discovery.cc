#include "cli/net/port_discovery.h"

#include <curl/curl.h>

#include <memory>
#include <optional>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/net/connection.h"
#include "cli/net/credentials.h"
#include "muster/v1/server_service.pb.h"

namespace muster::cli {
namespace {

constexpr char kProtoType[] = "application/proto";

// Returning less than it was given makes libcurl give up.
size_t AppendToReply(const char* bytes, size_t /*one*/, size_t size, std::string* reply) {
  constexpr size_t kMostBytes = 1024;
  return reply->append(bytes, size).size() <= kMostBytes ? size : 0;
}

// Nothing unless the server answers and, over TLS, proves who it is.
std::optional<std::string> PostGetServer(const ServerAddress& web) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(curl_easy_init(),
                                                                  curl_easy_cleanup);
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, absl::StrCat("Content-Type: ", kProtoType).c_str()),
      curl_slist_free_all);
  const std::string url = web.WebOrigin() + "/muster.v1.ServerService/GetServer";
  std::string reply;
  CURL* curl = owner.get();
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 3L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, 6L);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, "");
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, AppendToReply);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply);
  if (!web.pin.empty()) {
    std::string hash;
    absl::WebSafeBase64Unescape(web.pin, &hash);
    curl_easy_setopt(curl, CURLOPT_PINNEDPUBLICKEY,
                     ("sha256//" + absl::Base64Escape(hash)).c_str());
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);  // The pin is checked all the same.
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
  } else if (!web.ca_file.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, web.ca_file.c_str());
    curl_easy_setopt(curl, CURLOPT_CAPATH, nullptr);
  }
  if (curl_easy_perform(curl) != CURLE_OK) return std::nullopt;
  long status = 0;  // NOLINT(google-runtime-int): libcurl's type.
  const char* type = nullptr;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(curl, CURLINFO_CONTENT_TYPE, &type);
  if (status != 200 || absl::NullSafeStringView(type) != kProtoType) return std::nullopt;
  return reply;
}

}  // namespace

absl::StatusOr<ServerAddress> FindGrpcPort(const ServerAddress& web) {
  const std::optional<std::string> reply = PostGetServer(web);
  v1::GetServerResponse ports;
  if (reply && ports.ParseFromString(*reply) && ports.grpc_port() != 0) {
    const bool through_proxy = ports.grpc_is_local() && ports.public_url() == web.WebOrigin() &&
                               web.WithPort(ports.web_port()).address != web.address;
    ServerAddress grpc = through_proxy ? web : web.WithPort(ports.grpc_port());
    if (ServerConnection({grpc}).Call<v1::GetServerResponse>(v1::GetServerRequest()).ok())
      return grpc;
    return NotReached(
        absl::StrCat("browsers can reach the server, but gRPC does not answer at ", grpc.address),
        "the link in a browser, or asking the host to let gRPC through their proxy or firewall");
  }
  return NotReached(absl::StrCat("no Muster server answers at ", web.address,
                                 web.tls ? " and proves who it is over TLS" : ""),
                    web.tls ? HintForUnprovenServer(web)
                            : "the link in a browser, to see whether the server is running");
}

}  // namespace muster::cli

#include "cli/net/port_discovery.h"

#include <openssl/http.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <memory>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "muster/v1/server_service.pb.h"

namespace muster::cli {
namespace {

using Bio = std::unique_ptr<BIO, decltype(&BIO_free_all)>;

std::string HostOf(const Server& server) {
  return server.address.substr(0, server.address.rfind(':'));
}

// Null unless the server answers and, over TLS, proves who it is.
Bio ConnectToWeb(const Server& web, int seconds) {
  Bio bio(BIO_new_connect(web.address.c_str()), BIO_free_all);
  if (web.tls) {
    const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> tls(SSL_CTX_new(TLS_client_method()),
                                                                SSL_CTX_free);
    SSL_CTX_set_verify(tls.get(), SSL_VERIFY_PEER, nullptr);
    // If the authorities cannot be read, none is trusted and the handshake fails.
    if (web.ca_file.empty()) {
      SSL_CTX_set_default_verify_paths(tls.get());
    } else {
      SSL_CTX_load_verify_file(tls.get(), web.ca_file.c_str());
    }
    bio.reset(BIO_push(BIO_new_ssl(tls.get(), /*client=*/1), bio.release()));
    std::string host = HostOf(web);
    if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
    SSL* ssl = nullptr;
    BIO_get_ssl(bio.get(), &ssl);
    SSL_set_tlsext_host_name(ssl, host.c_str());
    if (SSL_set1_host(ssl, host.c_str()) != 1) bio.reset();
  }
  if (bio != nullptr && BIO_do_connect_retry(bio.get(), seconds, /*nap_milliseconds=*/10) != 1) {
    bio.reset();
  }
  return bio;
}

std::optional<v1::GetServerResponse> AskWeb(const Server& web) {
  constexpr int kSeconds = 3;
  constexpr int kReplyBytes = 1024;
  const Bio connection = ConnectToWeb(web, kSeconds);
  if (connection == nullptr) return std::nullopt;
  const Bio request(BIO_new(BIO_s_mem()), BIO_free_all);
  STACK_OF(CONF_VALUE)* headers = nullptr;
  X509V3_add_value("Host", web.address.c_str(), &headers);
  const Bio reply(
      OSSL_HTTP_transfer(nullptr, nullptr, nullptr, "/muster.v1.ServerService/GetServer",
                         /*use_ssl=*/0, nullptr, nullptr, connection.get(), connection.get(),
                         nullptr, nullptr, 0, headers, "application/proto", request.get(),
                         "application/proto", /*expect_asn1=*/0, kReplyBytes, kSeconds,
                         /*keep_alive=*/0),
      BIO_vfree);
  sk_CONF_VALUE_pop_free(headers, X509V3_conf_free);
  if (reply == nullptr) return std::nullopt;

  std::string bytes;
  for (char byte = 0; bytes.size() < kReplyBytes;) {
    if (BIO_read(reply.get(), &byte, 1) == 1) {
      bytes += byte;
    } else if (!BIO_should_retry(reply.get()) ||
               BIO_wait(reply.get(), time(nullptr) + kSeconds, /*nap_milliseconds=*/10) != 1) {
      break;
    }
  }
  v1::GetServerResponse ports;
  if (!ports.ParseFromString(bytes) || ports.grpc_port() == 0) return std::nullopt;
  return ports;
}

}  // namespace

bool IsWebLink(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  return absl::StartsWith(text, "http://") || absl::StartsWith(text, "https://");
}

absl::StatusOr<Link> ParseWebLink(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  const bool tls = absl::ConsumePrefix(&text, "https://");
  if (!tls) absl::ConsumePrefix(&text, "http://");
  const absl::string_view address = text.substr(0, text.find_first_of("/#"));
  const bool has_port = absl::StrContains(address, ':') && !absl::EndsWith(address, "]");
  const char* usual_port = tls ? ":443" : ":80";
  return ParseLink(absl::StrCat(tls ? "musters://" : "muster://", address,
                                has_port ? "" : usual_port, text.substr(address.size())));
}

std::string ToWebLink(Link link, int web_port) {
  link.server.address = absl::StrCat(HostOf(link.server), ":", web_port);
  return absl::StrCat("http", absl::StripPrefix(link.ToString(), "muster"));
}

absl::StatusOr<Server> FindGrpc(Server web) {
  const std::optional<v1::GetServerResponse> ports = AskWeb(web);
  if (!ports.has_value()) {
    return Failure(absl::StatusCode::kUnavailable, "NOT_REACHED",
                   absl::StrCat("no Muster server answers at ", web.address,
                                web.tls ? " and proves who it is over TLS" : ""),
                   web.tls ? "--tls-ca FILE, if the club signs its own certificate"
                           : "the link in a browser, to see whether the server is running");
  }
  web.address = absl::StrCat(HostOf(web), ":", ports->grpc_port());
  return web;
}

}  // namespace muster::cli

#include "cli/net/shared_address.h"

#include "muster/v1/server_service.pb.h"

namespace muster::cli {

std::string SharedAddress::LinkTo(const std::string& campaign, const std::string& token) const {
  const LoginLink link{server, campaign, token};
  return is_web ? link.ToWebString() : link.ToString();
}

absl::StatusOr<SharedAddress> FindSharedAddress(ServerConnection& connection,
                                                const std::string& typed) {
  ASSIGN_OR_RETURN(const auto about,
                   connection.Call<v1::GetServerResponse>(v1::GetServerRequest()));
  ServerAddress server = connection.link().server;
  if (!typed.empty()) {
    ASSIGN_OR_RETURN(const ServerAddress other, ParseServer(typed));
    server.address = other.address;
    server.tls |= other.tls;
  } else if (!about.public_url().empty() && about.web_port() != 0) {
    ASSIGN_OR_RETURN(server, ParseWebServer(about.public_url()));
    // A proxy in front shows a certificate of its own.
    if (server.tls &&
        (!about.web_is_local() || server.WithPort(about.web_port()).address == server.address))
      server.pin = about.pin();
    return SharedAddress{server, true};
  }
  if (server.tls) server.pin = about.pin();
  const bool is_web = about.web_port() != 0 && (server.IsLoopback() || !about.web_is_local());
  return SharedAddress{is_web ? server.WithPort(about.web_port()) : server, is_web};
}

}  // namespace muster::cli

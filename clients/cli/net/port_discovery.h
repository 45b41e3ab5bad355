// Links that a browser opens too: http://HOST:WEB_PORT/CAMPAIGN#TOKEN.
#pragma once

#include <string>

#include "cli/errors.h"
#include "cli/net/url.h"

namespace muster::cli {

// Whether it starts with http:// or https://.
bool IsWebLink(absl::string_view text);

// The link's server is then the browsers' port, until FindGrpc is asked.
absl::StatusOr<Link> ParseWebLink(absl::string_view text);
std::string ToWebLink(Link link, int web_port);

// Asks the browsers' port where gRPC is. It sends no token.
absl::StatusOr<Server> FindGrpc(Server web);

}  // namespace muster::cli

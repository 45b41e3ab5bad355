// Addresses that anyone can GET, each of which stands for another request: a published campaign's
// page and data, and a member's calendar.
#pragma once

#include <optional>

#include "server/gateway/http.h"

namespace muster::server::gateway {

struct Alias {
  HttpRequest request;
  // Adapts the reply to that, which has its safety headers already.
  void (*finish)(HttpResponse& reply);
};

std::optional<Alias> AliasOf(const HttpRequest& request);

}  // namespace muster::server::gateway

// A second copy of a browser's links, in a cookie. Safari erases what a script has stored after a
// week without a visit, and keeps a cookie that a server has set.
//
// The cookie goes only to its own path, and authorises nothing: the page reads its links back, and
// goes on sending a token with each call. So no other site can act with it.
#pragma once

#include "server/gateway/http.h"

namespace muster::server::gateway {

// /browser/links/PORT. A host's cookies are shared by its ports, so the page names the one it is
// on.
bool IsLinkCookiePath(const std::string& path);

// A POST sets the cookie to its body, and a GET gives that back. A second cookie, which every page
// can read, says only that there is one to ask for.
HttpResponse AnswerLinkCookie(const HttpRequest& request);

}  // namespace muster::server::gateway

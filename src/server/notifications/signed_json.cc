#include "server/notifications/signed_json.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "crypto/crypto.h"
#include "json/json.h"

namespace muster::server {

std::string JsonBody(const v1::Notification& notification) {
  return JsonText(MessageToJson(notification, {}));
}

std::string SigningSecret(const std::string& key) { return "whsec_" + absl::Base64Escape(key); }

std::vector<std::string> SignatureHeaders(const store::v1::QueuedMessage& message,
                                          const std::string& key, absl::Time now) {
  const int64_t seconds = absl::ToUnixSeconds(now);
  const std::string signature =
      HmacSha256(key, absl::StrCat(message.id(), ".", seconds, ".", message.body()));
  return {"webhook-id: " + message.id(), absl::StrCat("webhook-timestamp: ", seconds),
          "webhook-signature: v1," + absl::Base64Escape(signature)};
}

}  // namespace muster::server

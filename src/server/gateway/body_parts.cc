#include "server/gateway/body_parts.h"

#include <algorithm>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "server/limits/request_size.h"

namespace muster::server::gateway {

absl::StatusOr<bool> BodyParts::Add(const std::string& token, const ApiCall& call,
                                    HttpRequest& request) {
  constexpr size_t kMostForAToken = 4;
  const std::vector<std::string> words = absl::StrSplit(request.Header(kPartHeader), ' ');
  size_t offset = 0;
  size_t total = 0;
  if (token.empty() || words.size() != 3 || !absl::SimpleAtoi(words[1], &offset) ||
      !absl::SimpleAtoi(words[2], &total) || offset > total ||
      request.body.size() > total - offset) {
    return Invalid("BAD_HEADER", kPartHeader, " is not ID OFFSET TOTAL, for a part that fits");
  }
  if (total > call.MostBodyBytes())
    return TooManyBytes(*call.method->input_type(), call.protocol.json);
  const std::string id = request.path + " " + words[0];

  const std::lock_guard lock(mutex_);
  const auto [first, last] = bodies_.equal_range(token);
  auto found = std::find_if(first, last, [&](const auto& one) { return one.second.id == id; });
  if (found == last && offset == 0) {
    if (bodies_.count(token) == kMostForAToken) bodies_.erase(first);
    RETURN_IF_ERROR(held_bytes_.Check(token, total));
    found = bodies_.emplace(token,
                            Body{.id = id, .total = total, .held = held_bytes_.Hold(token, total)});
  }
  if (found == last || found->second.total != total || found->second.bytes.size() != offset) {
    return Refusal(absl::StatusCode::kAborted, "PART_MISSING",
                   "an earlier part of the request did not reach this server")
        .Try("sending it all again");
  }
  Body& body = found->second;
  body.bytes += request.body;
  body.expires = Clock::now() + patience_;
  if (body.bytes.size() < total) return false;
  request.body = std::move(body.bytes);
  bodies_.erase(found);
  return true;
}

void BodyParts::DropAbandoned() {
  const std::lock_guard lock(mutex_);
  std::erase_if(bodies_,
                [now = Clock::now()](const auto& one) { return one.second.expires < now; });
}

}  // namespace muster::server::gateway

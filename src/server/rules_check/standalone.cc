#include "server/rules_check/standalone.h"

#include "base/status.h"
#include "io/files.h"
#include "muster/refusal.h"
#include "rules/rulebook.h"
#include "server/limits/request_limits.h"
#include "server/rules_check/rules_check.h"

namespace muster::server::rules_check {
namespace {

absl::StatusOr<v1::CheckRulesResponse> ReadAndCheck(int input) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadToEnd(input, "the request", limits::kUploadBytes));
  v1::CheckRulesRequest request;
  if (!request.ParseFromString(bytes)) return Invalid("BAD_REQUEST", "the request cannot be read");
  return CheckRules(request, rules::BuiltIn());
}

}  // namespace

bool AnswerCheck(int input, std::ostream& out) {
  const absl::StatusOr<v1::CheckRulesResponse> response = ReadAndCheck(input);
  out << (response.ok() ? response->SerializeAsString()
                        : DetailOf(response.status()).SerializeAsString());
  return response.ok();
}

}  // namespace muster::server::rules_check

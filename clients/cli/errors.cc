#include "cli/errors.h"

#include "absl/strings/cord.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

constexpr char kRefusalPayload[] = "type.googleapis.com/muster.v1.Refusal";

constexpr char kBadUsage[] = "BAD_USAGE";
constexpr char kCheckFailed[] = "CHECK_FAILED";
constexpr char kTrouble[] = "CLIENT_TROUBLE";

}  // namespace

absl::Status Failure(absl::StatusCode code, const v1::Refusal& refusal) {
  absl::Status status(code, refusal.sentence());
  const std::string payload = refusal.SerializeAsString();
  status.SetPayload(kRefusalPayload, absl::Cord(payload));
  return status;
}

absl::Status Failure(absl::StatusCode code, const std::string& reason, const std::string& sentence,
                     const std::string& hint) {
  v1::Refusal refusal;
  refusal.set_reason(reason);
  refusal.set_sentence(MadeUtf8(sentence));
  refusal.set_hint(MadeUtf8(hint));
  return Failure(code, refusal);
}

absl::Status BadUsage(const std::string& sentence, const std::string& hint) {
  return Failure(absl::StatusCode::kInvalidArgument, kBadUsage, sentence, hint);
}

absl::Status CheckFailed(const std::string& sentence, const std::string& hint) {
  return Failure(absl::StatusCode::kFailedPrecondition, kCheckFailed, sentence, hint);
}

absl::Status Trouble(const std::string& sentence, const std::string& hint) {
  return Failure(absl::StatusCode::kUnknown, kTrouble, sentence, hint);
}

absl::Status Cancelled() {
  return Failure(absl::StatusCode::kCancelled, "CANCELLED", "nothing was changed", "");
}

v1::Refusal RefusalOf(const absl::Status& status) {
  v1::Refusal refusal;
  const auto payload = status.GetPayload(kRefusalPayload);
  if (!payload || !refusal.ParseFromString(std::string(*payload))) {
    refusal.set_reason(absl::StatusCodeToString(status.code()));
    refusal.set_sentence(MadeUtf8(status.message()));
  }
  return refusal;
}

absl::Status OrTry(const absl::Status& status, const std::string& hint) {
  if (status.ok()) return status;
  v1::Refusal refusal = RefusalOf(status);
  if (refusal.hint().empty()) refusal.set_hint(MadeUtf8(hint));
  return Failure(status.code(), refusal);
}

absl::Status Prefixed(const std::string& words, const absl::Status& status) {
  if (status.ok()) return status;
  v1::Refusal refusal = RefusalOf(status);
  refusal.set_sentence(MadeUtf8(words) + refusal.sentence());
  return Failure(status.code(), refusal);
}

bool IsTemporary(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status);
}

Exit ExitFor(const absl::Status& status) {
  const std::string reason = RefusalOf(status).reason();
  if (reason == "NOT_REACHED" || reason == "SERVER_STOPPING") return Exit::kNotReached;
  switch (status.code()) {
    case absl::StatusCode::kOk:
      return Exit::kDone;
    case absl::StatusCode::kUnauthenticated:
    case absl::StatusCode::kPermissionDenied:
      return Exit::kNotAllowed;
    default:
      return reason == kBadUsage ? Exit::kBadUsage : Exit::kRefused;
  }
}

std::string HeadingFor(const absl::Status& status) {
  const Exit exit = ExitFor(status);
  if (exit == Exit::kBadUsage) return "Bad usage";
  if (exit == Exit::kNotReached) return "Not reached";
  if (exit == Exit::kNotAllowed) return "Not allowed";
  if (absl::IsCancelled(status)) return "Cancelled";
  const std::string reason = RefusalOf(status).reason();
  const bool broken = absl::IsInternal(status) || absl::IsDataLoss(status) || IsTemporary(status);
  return broken || reason == kCheckFailed || reason == kTrouble ? "Failed" : "Refused";
}

}  // namespace muster::cli

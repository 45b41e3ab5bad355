#include "cli/errors.h"

#include "io/files.h"
#include "text/unicode.h"

namespace muster::cli {
namespace {

constexpr char kBadUsage[] = "BAD_USAGE";
constexpr char kCheckFailed[] = "CHECK_FAILED";
constexpr char kClientError[] = "CLIENT_TROUBLE";
constexpr char kNotReached[] = "NOT_REACHED";

// A path or an argument in the text may hold any bytes, and a v1::Refusal holds only UTF-8.
absl::Status LocalRefusal(absl::StatusCode code, const char* reason, const std::string& sentence,
                          const std::string& hint) {
  return Refusal(code, reason, ValidUtf8(sentence)).Try(ValidUtf8(hint));
}

}  // namespace

absl::Status BadUsage(const std::string& sentence, const std::string& hint) {
  return LocalRefusal(absl::StatusCode::kInvalidArgument, kBadUsage, sentence, hint);
}

absl::Status CheckFailed(const std::string& sentence, const std::string& hint) {
  return LocalRefusal(absl::StatusCode::kFailedPrecondition, kCheckFailed, sentence, hint);
}

absl::Status ClientError(const std::string& sentence, const std::string& hint) {
  return LocalRefusal(absl::StatusCode::kUnknown, kClientError, sentence, hint);
}

absl::Status NotReached(const std::string& sentence, const std::string& hint) {
  return LocalRefusal(absl::StatusCode::kUnavailable, kNotReached, sentence, hint);
}

absl::Status Cancelled() {
  return Refusal(absl::StatusCode::kCancelled, "CANCELLED", "nothing was changed");
}

absl::Status OrTry(const absl::Status& status, const std::string& hint) {
  if (status.ok() || !DetailOf(status).hint().empty()) return status;
  return Refusal(status).Try(hint);
}

v1::Refusal ShownDetail(const absl::Status& status) {
  v1::Refusal detail = DetailOf(status);
  if (detail.reason() == kFileErrorReason) detail.set_reason(kClientError);
  return detail;
}

bool IsTemporary(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status);
}

ExitCode ExitCodeFor(const absl::Status& status) {
  const std::string reason = DetailOf(status).reason();
  if (reason == kNotReached || reason == "SERVER_STOPPING") return ExitCode::kNotReached;
  switch (status.code()) {
    case absl::StatusCode::kOk:
      return ExitCode::kDone;
    case absl::StatusCode::kUnauthenticated:
    case absl::StatusCode::kPermissionDenied:
      return ExitCode::kNotAllowed;
    default:
      return reason == kBadUsage ? ExitCode::kBadUsage : ExitCode::kRefused;
  }
}

std::string HeadingFor(const absl::Status& status) {
  const ExitCode exit = ExitCodeFor(status);
  if (exit == ExitCode::kBadUsage) return "Bad usage";
  if (exit == ExitCode::kNotReached) return "Not reached";
  if (exit == ExitCode::kNotAllowed) return "Not allowed";
  if (absl::IsCancelled(status)) return "Cancelled";
  const std::string reason = ShownDetail(status).reason();
  const bool broken = absl::IsInternal(status) || absl::IsDataLoss(status) || IsTemporary(status);
  return broken || reason == kCheckFailed || reason == kClientError ? "Failed" : "Refused";
}

}  // namespace muster::cli

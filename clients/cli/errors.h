// The client's own refusals, and how any failure is headed and what it exits with.
#pragma once

#include <string>

#include "base/status.h"
#include "muster/refusal.h"

namespace muster::cli {

enum class ExitCode { kDone = 0, kRefused = 1, kBadUsage = 2, kNotReached = 3, kNotAllowed = 4 };

// In each of these the sentence starts in lower case and has no full stop, like the server's.

// The command line is wrong.
absl::Status BadUsage(const std::string& sentence, const std::string& hint = "");
// The command ran, and what it checks does not hold.
absl::Status CheckFailed(const std::string& sentence, const std::string& hint = "");
// The client could not do its own part, such as reading a file.
absl::Status ClientError(const std::string& sentence, const std::string& hint = "");
// The server did not answer.
absl::Status NotReached(const std::string& sentence, const std::string& hint);
// The user answered no to a question, or ended their input.
absl::Status Cancelled();

// `status`, with `hint` if it has none of its own.
absl::Status OrTry(const absl::Status& status, const std::string& hint);

// The refusal that the user is shown. A failure of io/ becomes a ClientError.
v1::Refusal ShownDetail(const absl::Status& status);

// The server is unreachable or cannot serve just now, so the same call may work later.
bool IsTemporary(const absl::Status& status);

ExitCode ExitCodeFor(const absl::Status& status);
// The words that introduce it: "Refused", "Not allowed".
std::string HeadingFor(const absl::Status& status);

}  // namespace muster::cli

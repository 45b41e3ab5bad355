// How a failure travels: an absl::Status that carries a v1::Refusal, whether the server sent it or
// the client made it.
#pragma once

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "muster/v1/error.pb.h"

#define RETURN_IF_ERROR(expression)                                         \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

#define ASSIGN_OR_RETURN(target, expression) \
  CLI_ASSIGN_OR_RETURN(CLI_JOIN(result_, __COUNTER__), target, expression)
// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define CLI_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                            \
  if (!result.ok()) return std::move(result).status();   \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define CLI_JOIN(a, b) CLI_JOIN_NOW(a, b)
#define CLI_JOIN_NOW(a, b) a##b

namespace muster::cli {

enum class Exit { kDone = 0, kRefused = 1, kBadUsage = 2, kNotReached = 3, kNotAllowed = 4 };

absl::Status Failure(absl::StatusCode code, const v1::Refusal& refusal);
absl::Status Failure(absl::StatusCode code, const std::string& reason, const std::string& sentence,
                     const std::string& hint);

// In each of these the sentence starts in lower case and has no full stop, like the server's.

// The command line is wrong.
absl::Status BadUsage(const std::string& sentence, const std::string& hint = "");
// The command ran, and what it checks does not hold.
absl::Status CheckFailed(const std::string& sentence, const std::string& hint = "");
// The client could not do its own part, such as reading a file.
absl::Status Trouble(const std::string& sentence, const std::string& hint = "");
// The person said no, or ended their input, at a question.
absl::Status Cancelled();

v1::Refusal RefusalOf(const absl::Status& status);
// `status`, with `hint` if it has none of its own.
absl::Status OrTry(const absl::Status& status, const std::string& hint);
// `status`, with words in front of its sentence: "sheet.txt line 3: ".
absl::Status Prefixed(const std::string& words, const absl::Status& status);

// The server is away, or cannot serve just now, so the same call may work later.
bool IsTemporary(const absl::Status& status);

Exit ExitFor(const absl::Status& status);
// The word that introduces it: "Refused", "Not allowed".
std::string HeadingFor(const absl::Status& status);

}  // namespace muster::cli

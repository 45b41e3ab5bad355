// Early returns for absl::Status and absl::StatusOr.
#pragma once

#include <utility>

#include "absl/status/statusor.h"

#define RETURN_IF_ERROR(expression)                             \
  do {                                                          \
    if (::absl::Status failure = (expression); !failure.ok()) { \
      return failure;                                           \
    }                                                           \
  } while (false)

// ASSIGN_OR_RETURN(const int count, CountThings());
#define ASSIGN_OR_RETURN(target, expression) \
  MUSTER_ASSIGN_OR_RETURN(MUSTER_JOIN(result_on_line_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define MUSTER_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                               \
  if (!result.ok()) return std::move(result).status();      \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define MUSTER_JOIN(a, b) MUSTER_JOIN_EXPANDED(a, b)
#define MUSTER_JOIN_EXPANDED(a, b) a##b

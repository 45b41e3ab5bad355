// How a check that does not hold is reported.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "muster/v1/form.pb.h"

namespace muster::sim {

template <typename... Words>
absl::Status CheckFailed(const Words&... words) {
  return absl::InternalError(absl::StrCat(words...));
}

// "move army=reikland to=nuln".
inline std::string CommandText(const v1::Order& command) {
  std::string text = command.verb();
  for (const v1::Argument& argument : command.arguments()) {
    absl::StrAppend(&text, " ", argument.key(), "=", argument.value());
  }
  return text;
}

}  // namespace muster::sim

// How a check that does not hold is reported.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "muster/v1/form.pb.h"

namespace muster::sim {

template <typename... Words>
absl::Status Broken(const Words&... words) {
  return absl::InternalError(absl::StrCat(words...));
}

// "move army=reikland to=nuln".
inline std::string Spelt(const v1::Order& order) {
  std::string text = order.verb();
  for (const v1::Argument& argument : order.arguments()) {
    absl::StrAppend(&text, " ", argument.key(), "=", argument.value());
  }
  return text;
}

}  // namespace muster::sim

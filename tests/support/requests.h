// Between a test's words and the API's messages.
#pragma once

#include <stdexcept>
#include <string>

#include "absl/status/statusor.h"
#include "base/arguments.h"
#include "muster/v1/form.pb.h"
#include "support/campaign.h"

namespace muster::test {

// Splits at spaces, except inside 'quotes'.
Lines WordsOf(const std::string& line);
Arguments ArgumentsFrom(const std::string& line);

// "referee for chaos" gives "referee".
std::string MemberOf(const std::string& who);
v1::Order OrderFrom(const std::string& who, const std::string& line);

Answer AnswerOf(const absl::Status& status);

// These end the test unless the request worked.
void Require(const Answer& answer, const std::string& request);
template <typename T>
T Required(absl::StatusOr<T> result, const std::string& request = "a request") {
  Require(AnswerOf(result.status()), request);
  return *std::move(result);
}

}  // namespace muster::test

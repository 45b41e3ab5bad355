#include "muster/refusal.h"

#include "absl/strings/cord.h"

namespace muster {
namespace {

constexpr absl::string_view kRefusalUrl = "type.googleapis.com/muster.v1.Refusal";

}  // namespace

Refusal::Refusal(absl::StatusCode code, absl::string_view reason, std::string sentence)
    : code_(code) {
  detail_.set_reason(std::string(reason));
  detail_.set_sentence(std::move(sentence));
}

Refusal::Refusal(const absl::Status& status) : code_(status.code()), detail_(DetailOf(status)) {}

Refusal& Refusal::Rule(absl::string_view rule) {
  detail_.set_rule(std::string(rule));
  return *this;
}

Refusal& Refusal::Field(absl::string_view key) {
  detail_.set_field(std::string(key));
  return *this;
}

Refusal& Refusal::NextRoll(const v1::Roll& roll) {
  *detail_.mutable_next_roll() = roll;
  return *this;
}

Refusal& Refusal::Prefix(absl::string_view words) {
  detail_.set_sentence(absl::StrCat(words, detail_.sentence()));
  return *this;
}

Refusal::operator absl::Status() const {
  absl::Status status(code_, detail_.sentence());
  // An lvalue, since clang and g++ give different names to Cord's constructor from a temporary.
  const std::string payload = detail_.SerializeAsString();
  status.SetPayload(kRefusalUrl, absl::Cord(payload));
  return status;
}

v1::Refusal DetailOf(const absl::Status& status) {
  v1::Refusal detail;
  const auto payload = status.GetPayload(kRefusalUrl);
  if (payload.has_value() && detail.ParseFromString(std::string(*payload))) return detail;
  detail.Clear();
  detail.set_reason(absl::StatusCodeToString(status.code()));
  detail.set_sentence(std::string(status.message()));
  return detail;
}

}  // namespace muster

// How an expected failure travels: an absl::Status that carries a v1::Refusal.
#pragma once

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "muster/v1/error.pb.h"

namespace muster {

// Builds such a status. Start with one of the functions below:
//
//   return Refuse("NOT_YOUR_GO", "it is ", whose, " go").Rule(kSpending).Try("waiting");
class [[nodiscard]] Refusal {
 public:
  Refusal(absl::StatusCode code, absl::string_view reason, std::string sentence);
  Refusal(absl::StatusCode code, v1::Refusal detail) : code_(code), detail_(std::move(detail)) {}
  // Starts from a failed status, to add to what it says.
  explicit Refusal(const absl::Status& status);

  Refusal& Rule(absl::string_view rule);
  Refusal& Field(absl::string_view key);
  Refusal& NextRoll(const v1::Roll& roll);
  // Puts words in front of the sentence: "command 3: ".
  Refusal& Prefix(absl::string_view words);
  // What to try, in words that suit any client.
  template <typename... Parts>
  Refusal& Try(const Parts&... parts) {
    detail_.set_hint(absl::StrCat(parts...));
    detail_.set_hint_is_command(false);
    return *this;
  }
  // What to try at a terminal: a command, a flag, or fields and ids as they are typed.
  template <typename... Parts>
  Refusal& TryTyping(const Parts&... parts) {
    Try(parts...).detail_.set_hint_is_command(true);
    return *this;
  }

  operator absl::Status() const;  // NOLINT(google-explicit-constructor): returned as a status.

 private:
  absl::StatusCode code_;
  v1::Refusal detail_;
};

// The request is understood, but the rules or the state of the campaign do not allow it.
template <typename... Parts>
Refusal Refuse(absl::string_view reason, const Parts&... parts) {
  return {absl::StatusCode::kFailedPrecondition, reason, absl::StrCat(parts...)};
}

// The request is wrong in any state.
template <typename... Parts>
Refusal Invalid(absl::string_view reason, const Parts&... parts) {
  return {absl::StatusCode::kInvalidArgument, reason, absl::StrCat(parts...)};
}

// The request names something that does not exist.
template <typename... Parts>
Refusal Unknown(absl::string_view reason, const Parts&... parts) {
  return {absl::StatusCode::kNotFound, reason, absl::StrCat(parts...)};
}

// The caller's role does not allow it.
template <typename... Parts>
Refusal Forbid(absl::string_view reason, const Parts&... parts) {
  return {absl::StatusCode::kPermissionDenied, reason, absl::StrCat(parts...)};
}

// The detail of any failed status. One made without a Refusal has its code's name as the reason.
v1::Refusal DetailOf(const absl::Status& status);

}  // namespace muster
